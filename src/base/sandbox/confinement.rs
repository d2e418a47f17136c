//! What a child process gives up before it reads its input. The programs that it starts inherit all of it.

use std::path::PathBuf;

use super::Limits;

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn apply(limits: Limits, readable: &[PathBuf]) -> anyhow::Result<()> {
    #[cfg(unix)]
    cap_resources(limits)?;
    #[cfg(target_os = "linux")]
    {
        restrict_files(readable)?;
        refuse_system_calls()?;
    }
    Ok(())
}

#[cfg(unix)]
fn cap_resources(limits: Limits) -> std::io::Result<()> {
    use rlimit::Resource;
    let caps = [
        (Resource::CORE, 0),
        (Resource::FSIZE, 0),
        // macOS refuses this one.
        #[cfg(target_os = "linux")]
        (Resource::DATA, limits.memory_bytes),
        // Ends a child whose parent was killed before it could do so.
        (Resource::CPU, limits.time.as_secs() + 2),
    ];
    caps.into_iter().try_for_each(|(resource, cap)| {
        let cap = cap.min(resource.get_hard()?);
        resource.set(cap, cap)
    })
}

/// As far as the kernel has Landlock, which came in Linux 5.13.
#[cfg(target_os = "linux")]
fn restrict_files(readable: &[PathBuf]) -> anyhow::Result<()> {
    use landlock::{
        ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
    };
    const ABI: ABI = ABI::V6;
    let system = [
        "/lib",
        "/lib64",
        "/usr/lib",
        "/usr/lib64",
        "/usr/local/lib",
        "/etc/ld.so.cache",
        "/usr/share/fonts",
        "/usr/local/share/fonts",
    ];
    let paths = system.iter().map(PathBuf::from).chain(readable.iter().cloned());
    Ruleset::default()
        .handle_access(AccessFs::from_all(ABI))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(paths, AccessFs::from_read(ABI)))?
        .restrict_self()?;
    Ok(())
}

/// No network, and no way into the server's memory.
#[cfg(target_os = "linux")]
fn refuse_system_calls() -> anyhow::Result<()> {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    // The library knows x86-64, ARM64 and RISC-V.
    let Ok(processor) = std::env::consts::ARCH.try_into() else { return Ok(()) };
    let refused = [
        libc::SYS_socket,
        libc::SYS_connect,
        libc::SYS_io_uring_setup,
        libc::SYS_ptrace,
        libc::SYS_process_vm_readv,
        libc::SYS_process_vm_writev,
        libc::SYS_pidfd_getfd,
    ];
    let rules = refused.into_iter().map(|call| (call, Vec::new())).collect();
    let refusal = SeccompAction::Errno(libc::EPERM as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
