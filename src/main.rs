fn main() -> std::process::ExitCode {
    gridlang::run_command()
}
