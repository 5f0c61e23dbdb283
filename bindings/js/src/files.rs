//! Age files. Each job has an instance of the module to itself, which is wiped and dropped after it.

use crate::boundary::{Bytes, copy, exactly, text};
use crate::error::{Failure, Result};
use codekem::Zeroizing;
use codekem_files::internal::{Decryption, Encryption, WipedBytes};
use codekem_files::{Format, Identities, Prompt, Recipients};
use std::cell::RefCell;
use std::io;

export!(
    add_recipients add_passphrase start_encryption encrypt finish_encryption
    add_identities answer decrypt finish_decryption inspect
);

#[derive(Default)]
struct Questions {
    /// With their answers.
    answered: Vec<(String, Zeroizing<String>)>,
    /// The first that came up and has no answer.
    open: Option<String>,
}

thread_local! {
    static RECIPIENTS: RefCell<Recipients> = RefCell::default();
    static ENCRYPTION: RefCell<Option<Encryption>> = RefCell::default();
    static IDENTITIES: RefCell<Identities> = Identities::with_prompt(Later).into();
    static DECRYPTION: RefCell<Decryption> = RefCell::default();
    static QUESTIONS: RefCell<Questions> = RefCell::default();
}

/// Nothing here can wait for a person. So a question fails the step, which JavaScript takes again
/// when it has the answer.
struct Later;

impl Prompt for Later {
    fn secret(&self, question: &str) -> io::Result<Zeroizing<String>> {
        QUESTIONS.with_borrow_mut(|Questions { answered, open }| {
            let known = answered.iter().find(|(asked, _)| asked == question);
            known.map(|(_, answer)| answer.clone()).ok_or_else(|| {
                open.get_or_insert(question.into());
                io::Error::other("it has no answer yet")
            })
        })
    }
}

fn add_recipients(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, file] = exactly(arguments);
    RECIPIENTS.with_borrow_mut(|recipients| recipients.read(text(name), file))?;
    Ok(vec![])
}

fn add_passphrase(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [passphrase] = exactly(arguments);
    RECIPIENTS.with_borrow_mut(|recipients| recipients.push_passphrase(text(passphrase)));
    Ok(vec![])
}

fn start_encryption(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [format] = exactly(arguments);
    let format = if format == b"armored" { Format::Armored } else { Format::Binary };
    ENCRYPTION.set(Some(Encryption::start(&RECIPIENTS.take(), format)?));
    Ok(vec![])
}

fn encrypt(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [bytes] = exactly(arguments);
    let ready = ENCRYPTION.with_borrow_mut(|it| it.as_mut().expect("it has started").push(bytes));
    Ok(vec![Bytes(ready?)])
}

fn finish_encryption(_: &[Bytes]) -> Result<Vec<Bytes>> {
    Ok(vec![Bytes(ENCRYPTION.take().expect("it has started").finish()?)])
}

fn add_identities(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, file] = exactly(arguments);
    IDENTITIES.with_borrow_mut(|identities| identities.read(text(name), file))?;
    Ok(vec![])
}

fn answer(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [question, answer] = exactly(arguments).map(|it| text(it).to_string());
    QUESTIONS.with_borrow_mut(|questions| questions.answered.push((question, answer.into())));
    Ok(vec![])
}

fn decrypt(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [bytes] = exactly(arguments);
    DECRYPTION.with_borrow_mut(|decryption| decryption.push(bytes));
    whole_chunks()
}

fn finish_decryption(_: &[Bytes]) -> Result<Vec<Bytes>> {
    DECRYPTION.with_borrow_mut(Decryption::end);
    whole_chunks()
}

fn whole_chunks() -> Result<Vec<Bytes>> {
    let (mut chunks, mut plain) = (Vec::new(), WipedBytes::default());
    loop {
        let next = IDENTITIES
            .with_borrow(|keys| DECRYPTION.with_borrow_mut(|it| it.next(keys, &mut plain)));
        match (next, QUESTIONS.with_borrow_mut(|questions| questions.open.take())) {
            (Ok(true), _) => chunks.push(copy(&*plain)),
            (Ok(false), _) => return Ok(chunks),
            (Err(_), Some(cause)) => return Err(Failure { code: "passphrase-needed", cause }),
            (Err(error), None) => return Err(error.into()),
        }
    }
}

fn inspect(arguments: &[Bytes]) -> Result<Vec<Bytes>> {
    let [name, file] = exactly(arguments);
    Ok(vec![copy(codekem_files::inspect(text(name), file)?.to_json())])
}
