/// Rhai allocates for nearly every value, and this allocator does it faster than the system's.
#[cfg(not(windows))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    kharnage::main()
}
