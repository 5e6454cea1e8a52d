//! A temporary file beside its target, which takes the target's place only when it is complete.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::interrupt::{self, Guard, Hold, Litter};

/// Dropping it removes the file, unless that has been put in place or kept.
pub struct Replacement {
    file: File,
    temporary: PathBuf,
    target: PathBuf,
    guard: Guard,
}

impl Replacement {
    /// Also returns the file to write to.
    pub fn beside(target: PathBuf) -> io::Result<(File, Self)> {
        // A rename would get round the old file's write protection, so test it.
        let old = match File::options().write(true).open(&target) {
            Ok(old) => Some(old.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let ((file, temporary), guard) = interrupt::guarded(|| {
            let mut builder = tempfile::Builder::new();
            builder.prefix(".lanedoku-").suffix(".tmp");
            // Opened by us, so that it gets the permissions of any new file rather than 0600.
            let made = builder
                .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
            let (file, path) = made.keep()?;
            Ok(((file, path.clone()), Litter::File(path)))
        })?;
        if let Some(old) = old {
            inherit(&file, &old);
        }
        Ok((file.try_clone()?, Self { file, temporary, target, guard }))
    }

    /// Waits until the file is on disk, if a power cut after the rename could cost an old one.
    pub fn sync(&self) -> io::Result<()> {
        if !self.target.exists() {
            return Ok(());
        }
        self.file.sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
    }

    pub fn put_in_place(&self) -> io::Result<()> {
        fs::rename(&self.temporary, &self.target)
    }

    /// Keeps the file beside its target, and returns its name. If the folder allows, that is the
    /// target's with `label` before it, so that its ending still tells its format.
    pub fn keep_as(&self, label: &str, hold: &mut Hold) -> PathBuf {
        hold.release(&self.guard);
        let rename = |name: PathBuf| {
            fs::rename(&self.temporary, &name).inspect_err(|_| drop(fs::remove_file(&name)))?;
            Ok(name)
        };
        reserve_name(&self.target, label)
            .and_then(rename)
            .unwrap_or_else(|_| self.temporary.clone())
    }
}

/// Makes an empty file `LABEL-NAME`, or `LABEL-2-NAME` and so on if that is taken.
fn reserve_name(target: &Path, label: &str) -> io::Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let prefix = if number == 1 { format!("{label}-") } else { format!("{label}-{number}-") };
        let mut name = std::ffi::OsString::from(prefix);
        name.push(target.file_name().unwrap_or_default());
        let path = target.with_file_name(name);
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path),
        }
    }
}

/// Gives a file the old one's owner, group and permissions, as far as the system allows: only root
/// may give a file away, and some file systems have none of the three.
fn inherit(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, None, Some(old.gid()));
        let _ = fchown(file, Some(old.uid()), None);
    }
    let _ = file.set_permissions(old.permissions());
}

/// Whether the file system has no such thing as a sync.
fn cannot_sync(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOTSUP) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}
