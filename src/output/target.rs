//! Works out what an output's name refers to.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::input::Source;
use crate::text::printable_path;

#[derive(PartialEq, Eq)]
pub enum Target {
    StandardOutput,
    /// A device, a FIFO or an open descriptor, to be written as it is.
    Direct,
    /// The regular file, existing or not, at the end of any symbolic links.
    Replace(PathBuf),
}

impl Target {
    pub fn of(name: &Path) -> io::Result<Self> {
        if name == "-" {
            return Ok(Self::StandardOutput);
        }
        if is_windows_device(name) {
            return Ok(Self::Direct);
        }
        match name.metadata() {
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Direct),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        if name.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // The links cannot form a loop, or that look-up would have failed.
        let mut path = std::path::absolute(name)?;
        loop {
            let (Some(parent), Some(file_name)) = (path.parent(), path.file_name()) else {
                return Err(io::ErrorKind::IsADirectory.into());
            };
            let parent = parent.canonicalize()?;
            // Such as /dev/stdout: whoever opened that file expects it to stay the same file.
            if parent.starts_with("/proc") || parent == Path::new("/dev/fd") {
                return Ok(Self::Direct);
            }
            match path.read_link() {
                Ok(link) => path = parent.join(link),
                Err(_) => return Ok(Self::Replace(parent.join(file_name))),
            }
        }
    }
}

/// Such as `NUL` or `CON`, which have no metadata. Windows spells them in full as `\\.\NUL`.
fn is_windows_device(name: &Path) -> bool {
    let Ok(path) = std::path::absolute(name) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    // A file on a device, such as `\\.\C:\out.txt`, is an ordinary one.
    matches!(prefix.kind(), Prefix::DeviceNS(_)) && path.file_name().is_none()
}

fn regular_file(handle: io::Result<Handle>) -> Option<Handle> {
    handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}

fn identity(path: &Path) -> Option<Handle> {
    // Opening anything else, such as a FIFO, could block.
    regular_file(Some(path).filter(|path| path.is_file()).map(Handle::from_path)?)
}

/// Refuses outputs that are an input, or each other, under whatever names.
pub fn refuse_overlap<'a>(
    inputs: &[Source],
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let mut targets = Vec::new();
    for name in outputs {
        let target =
            Target::of(name).with_context(|| format!("cannot write {}", printable_path(name)))?;
        let (shown, output) = match target {
            Target::StandardOutput => ("standard output".into(), regular_file(Handle::stdout())),
            _ => (printable_path(name), identity(name)),
        };
        let is_output = |input: &&Source| match input {
            Source::File(path) => identity(path) == output,
            Source::StandardInput => regular_file(Handle::stdin()) == output,
        };
        if let Some(input) = inputs.iter().filter(|_| output.is_some()).find(is_output) {
            bail!("{shown} is also an input ({input}); write to another file");
        }
        if target != Target::Direct && targets.contains(&target) {
            bail!("{shown} is named for two outputs");
        }
        targets.push(target);
    }
    Ok(())
}
