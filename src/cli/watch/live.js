// Keeps the page up to date: each request waits until there is something new.
(async () => {
  let version = document.currentScript.dataset.version;
  const heading = document.querySelector("h1");
  const title = heading.textContent;
  for (;;) {
    try {
      const news = await (await fetch(`/news?${version}`)).json();
      heading.textContent = title;
      if (String(news.version) !== version) {
        version = String(news.version);
        document.querySelector("main").innerHTML = news.body;
        document.querySelector(".error")?.scrollIntoView({ block: "nearest" });
      }
    } catch {
      heading.textContent = `${title} (no longer watched)`;
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
})();
