// Unpacks the page's script and runs it. So it is small whatever the host does. The page's
// security policy names the script by its hash, and allows no other inline script.

const response = await fetch(`main.js.deflate?${BUILD}`);
if (!response.ok || !response.body) throw new Error(response.statusText);
const unpacked = response.body.pipeThrough(new DecompressionStream("deflate"));

const script = document.createElement("script");
script.type = "module";
script.textContent = await new Response(unpacked).text();
document.head.append(script);

export {};
