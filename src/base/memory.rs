//! Keeping glibc from holding on to the tens of megabytes that loading a model or reading a large case passes through.

/// Left to itself, glibc raises its threshold for mapping a block once the first large one is freed.
/// It also gives each thread an arena, which stays as large as the largest work that the thread has done.
pub fn configure() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: these only set parameters of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_ARENA_MAX, crate::base::parallel::cores().clamp(2, 4) as i32);
    }
}

/// Hands freed pages back to the system.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches no block that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}
