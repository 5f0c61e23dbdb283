//! Re-encrypts files in place.

use super::walk::{self, Item};
use super::workers::{self, Meter};
use super::{Progress, Report};
use crate::disk::{Access, Holds, Origin, Output, folder_of, partial};
use crate::format::armor::Signature;
use crate::format::file_key::FileKey;
use crate::session::{Opened, Session};
use crate::{Error, Identities, Recipients, Result};
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

/// Whether [`rekey`] may leave files that none of the secret keys at hand opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lockout {
    /// It fails with [`Error::Lockout`], before any file is touched.
    Refuse,
    /// It goes ahead, as when an archive is handed over.
    Allow,
}

/// Re-encrypts these files, and all files in these folders, to exactly these recipients. Each gets a
/// fresh file key, and keeps its format and its permissions. No plaintext reaches the disk.
///
/// Each file is replaced in one step, once all of it has proved authentic. So after a kill every
/// file is whole, under the old keys or the new, and the same call finishes the job.
pub fn rekey(
    identities: &Identities,
    recipients: &Recipients,
    paths: &[impl AsRef<Path>],
    lockout: Lockout,
    progress: &dyn Progress,
) -> Result<Report> {
    let session = Session::new(identities);
    let trial_key = FileKey::generate()?;
    let trial = recipients.header(&trial_key)?;
    if lockout == Lockout::Refuse {
        match session.file_key(&trial) {
            Err(Error::NoMatch(_)) => return Err(Error::Lockout),
            file_key => trial.verify(&file_key?)?,
        }
    }

    let tree = walk::files(paths);
    let regular = || tree.files.iter().filter(|item| item.is_regular);
    let folders: BTreeSet<PathBuf> = regular().map(|item| folder_of(&item.real).into()).collect();
    folders.iter().for_each(|folder| partial::sweep(folder));
    let mut names_in_job = HashMap::<_, u64>::new();
    regular().for_each(|item| *names_in_job.entry(item.id).or_default() += 1);

    let rekey_one = |item: &Item, meter: &Meter| {
        if !item.is_regular {
            return Err(Error::other("it is not a regular file, and cannot be replaced"));
        }
        if item.names > names_in_job[&item.id] {
            let cause =
                "it has a hard link elsewhere, which would keep the old keys: name that too";
            return Err(Error::other(cause));
        }
        let file = File::open(&item.real).map_err(Error::Read)?;
        let origin = Origin::of(&file).map_err(Error::Read)?;
        replace(
            session.open(meter.watch(file), Signature::Refuse)?,
            &item.real,
            &origin,
            recipients,
        )
    };
    let mut report = workers::run(tree, progress, rekey_one, || session.dead_end())?;
    workers::sync_folders(&folders, &mut report, progress);
    report.into_result()
}

fn replace(old: Opened, path: &Path, origin: &Origin, recipients: &Recipients) -> Result<u64> {
    let Opened { format, header, cipher, payload } = old;
    // A protected key could end up encrypted to itself.
    let refuse_key = |start: &[u8]| {
        let is_key = header.has_passphrase() && Holds::of(start.into()).may_be_key();
        let cause = "it is a protected secret key, whose passphrase `codekem passwd` changes";
        if is_key { Err(Error::other(cause)) } else { Ok(()) }
    };
    let output = Output::in_place(path.into(), Access::Public, origin);
    let mut output = output.map_err(Error::Write)?;
    let len = recipients.write(&mut output, format, |new, output| {
        cipher.reencrypt(new, payload, output, refuse_key)
    })?;
    output.complete().map_err(Error::Write)?;
    Ok(len)
}
