//! Whether a large allocation would succeed. The libraries that make them abort if not.

use crate::{Error, Result};
use std::fs;
use std::hint::black_box;
use std::path::Path;

/// For all else that the process does meanwhile.
const MARGIN: u64 = 16 << 20;

/// Fails unless the process can use `bytes` more memory. `purpose` is for the message.
pub fn require_memory(bytes: u64, purpose: &'static str) -> Result<()> {
    let wanted = bytes.saturating_add(MARGIN);
    // Linux grants addresses beyond these limits, and kills the process that uses them.
    let within_limits = !cfg!(any(target_os = "linux", target_os = "android"))
        || machine_room().into_iter().chain(group_rooms()).all(|room| wanted <= room);
    if within_limits && can_reserve(wanted) {
        return Ok(());
    }
    Err(Error::Memory { mib: bytes.div_ceil(1 << 20), purpose })
}

fn can_reserve(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // The optimiser takes an allocation that is never used for one that succeeds.
    black_box(&mut trial);
    reserved
}

fn machine_room() -> Option<u64> {
    let kib = |name| number_after(name, Path::new("/proc/meminfo"));
    Some((kib("MemAvailable:")? + kib("SwapFree:")?) << 10)
}

/// What the process's control group and each of those above it still allow. Cached files do not
/// count as use, since they make way.
fn group_rooms() -> Vec<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut rooms = Vec::new();
    for line in groups.lines() {
        let (root, limit, in_use, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", "anon ", group),
            [_, "memory", group] => {
                ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ", group)
            }
            _ => continue,
        };
        rooms.extend(Path::new(group.trim_start_matches('/')).ancestors().filter_map(|group| {
            let folder = Path::new(root).join(group);
            let in_use = number_after(in_use, &folder.join("memory.stat")).unwrap_or(0);
            Some(number_after("", &folder.join(limit))?.saturating_sub(in_use))
        }));
    }
    rooms
}

/// The number in the first line of a file that starts with `name`.
fn number_after(name: &str, file: &Path) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}
