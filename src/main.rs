fn main() -> std::process::ExitCode {
    kharnage::main()
}
