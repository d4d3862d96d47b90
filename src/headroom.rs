//! How much more memory Linux will really give. It grants more than that when asked, and then kills
//! the program that uses it.

use std::{fs, path::Path};

/// In bytes: the least that the machine, a container or a batch job has left. `None` on other systems.
pub(crate) fn headroom() -> Option<u64> {
    headroom_under(Path::new("/"))
}

fn headroom_under(root: &Path) -> Option<u64> {
    let machine = fs::read_to_string(root.join("proc/meminfo")).ok()?;
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let own = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let limits =
        Path::new(own).ancestors().filter_map(|it| left_in(&root.join("sys/fs/cgroup").join(it)));
    let memory = limits.fold(1024 * field(&machine, "MemAvailable:")?, u64::min);
    Some(memory + 1024 * field(&machine, "SwapFree:").unwrap_or(0))
}

/// Files that are only cached give way, so they do not count.
fn left_in(group: &Path) -> Option<u64> {
    let read = |name| fs::read_to_string(group.join(name)).ok();
    let limit: u64 = read("memory.max")?.trim().parse().ok()?;
    Some(limit.saturating_sub(field(&read("memory.stat")?, "anon ")?))
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        assert_eq!(headroom_under(root.path()), None);
        write("proc/meminfo", "MemTotal: 90 kB\nMemAvailable:  50 kB\nSwapFree: 0 kB\n");
        assert_eq!(headroom_under(root.path()), Some(51_200));
        write("proc/self/cgroup", "0::/job/step\n");
        for (group, limit) in [("job", "9000\n"), ("job/step", "max\n")] {
            write(&format!("sys/fs/cgroup/{group}/memory.max"), limit);
            write(&format!("sys/fs/cgroup/{group}/memory.stat"), "anon 2000\nfile 6000\n");
        }
        assert_eq!(headroom_under(root.path()), Some(7000));
    }
}
