#[global_allocator]
static ALLOCATOR: gridlang::CountingAllocator = gridlang::CountingAllocator;

fn main() -> std::process::ExitCode {
    gridlang::run_command()
}
