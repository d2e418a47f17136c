use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: no other thread has started. ONNX Runtime would report to its maker, and the tokenizer would run a pool of its own.
    unsafe {
        std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
        std::env::set_var("TOKENIZERS_PARALLELISM", "false");
    }
    dutyref::base::memory::configure();
    match dutyref::interfaces::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => dutyref::interfaces::cli::report(&error),
    }
}
