//! The console of Windows.

use super::read_line;
use codekem_files::internal::WipedBytes;
use std::fs::File;
use std::io;
use zeroize::Zeroizing;

/// The line that is typed, without its end.
pub fn ask(question: &str, is_secret: bool) -> io::Result<WipedBytes> {
    let console = File::open("CONIN$").map_err(|_| io::Error::other("there is no terminal"))?;
    let mut answer = WipedBytes::default();
    if is_secret {
        answer.extend(Zeroizing::new(rpassword::prompt_password(question)?).as_bytes());
    } else {
        crate::shared::streams::note(question);
        answer.extend(read_line(&console)?.trim_ascii_end());
    }
    Ok(answer)
}

pub fn discard_paste(_: &File) -> io::Result<()> {
    Ok(())
}
