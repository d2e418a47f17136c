use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: no other thread has started. ONNX Runtime would report to its maker, and the tokenizer would run a pool of its own.
    unsafe {
        std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
        std::env::set_var("TOKENIZERS_PARALLELISM", "false");
    }
    // Left to itself, glibc raises this threshold after the first large block is freed, and then keeps
    // the tens of megabytes that loading a model passes through.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a parameter of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
    }
    match dutyref::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => dutyref::cli::report(&error),
    }
}
