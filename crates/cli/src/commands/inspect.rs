//! `inspect`.

use crate::shared::flags::SecretKeys;
use crate::shared::redact::redact;
use crate::shared::streams::{self, Input, is_standard, note, print, shown};
use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use codekem::research::{Kind, Label};
use codekem_files::internal::list_files;
use codekem_files::{Description, Error};
use serde_json::{Map, Value};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(mut_arg("identity", |arg| {
    arg.help("Say which of the secret keys in FILE open each encrypted file; may be repeated")
}))]
pub struct Inspect {
    #[command(flatten)]
    pub secret: SecretKeys,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// The files, or folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
}

/// What is said of one file.
struct Finding {
    text: String,
    fields: Map<String, Value>,
    has_failed_trial: bool,
}

pub fn run(Inspect { secret, json, paths }: Inspect) -> Result<()> {
    streams::check_stdin(secret.paths().chain(&paths))?;
    let identities = secret.load(None)?;
    let find_keys = identities.key_finder();
    let find_keys = (!secret.identity.is_empty()).then_some(&find_keys as &dyn Fn(&mut _));

    let is_folder = |path: &PathBuf| !is_standard(path) && path.is_dir();
    let is_alone = paths.len() == 1 && !is_folder(&paths[0]);
    let files = paths.iter().flat_map(|path| match is_folder(path) {
        true => list_files(&[path]),
        false => vec![(path.clone(), Ok(()))],
    });
    let (mut objects, mut failures) = (Vec::new(), 0);
    for (path, listed) in files {
        let finding =
            listed.with_context(|| shown(&path)).and_then(|()| describe(&path, find_keys));
        failures += usize::from(finding.as_ref().map_or(true, |it| it.has_failed_trial));
        let mut object = Map::from_iter([("path".into(), path.to_string_lossy().into())]);
        match finding {
            Ok(Finding { fields, .. }) if json => object.extend(fields),
            Err(error) if json => _ = object.insert("error".into(), format!("{error:#}").into()),
            finding if is_alone => print(finding?.text)?,
            Ok(Finding { text, .. }) => {
                let gap = if objects.is_empty() { "" } else { "\n" };
                print(format!("{gap}file: {}\n{text}", shown(&path)))?
            }
            Err(error) => note(format_args!("codekem: {error:#}")),
        }
        objects.push(object);
    }
    let count = objects.len();
    if json {
        print(redact(&format!("{:#}\n", Value::from(objects))))?;
    }
    ensure!(failures == 0, "{failures} of {count} could not be inspected in full");
    Ok(())
}

fn describe(path: &Path, find_keys: Option<&dyn Fn(&mut Description)>) -> Result<Finding> {
    let mut input = Input::open(path)?;
    input.finish_typing(true)?;
    let (name, mut reader) = (&input.name, input.reader());
    let mut start = zeroize::Zeroizing::new(Vec::with_capacity(2 * Label::MAX_LEN));
    let read = (&mut reader).take(Label::MAX_LEN as u64).read_to_end(&mut start);
    read.with_context(|| format!("cannot read {name}"))?;

    if start.starts_with(Label::PREFIX.as_bytes()) {
        let text = describe_research(Label::split(&start).context(name.clone())?.0);
        let fields = text.lines().filter_map(|line| line.split_once(": "));
        let fields = fields.map(|(name, value)| (name.into(), value.into())).collect();
        return Ok(Finding { text, fields, has_failed_trial: false });
    }
    let mut description = match codekem_files::inspect(name, start.chain(reader)) {
        Err(error @ Error::Key { .. }) => return Err(anyhow!(error)),
        description => description.context(name.clone())?,
    };
    find_keys.inspect(|find| find(&mut description));
    Ok(Finding {
        text: description.to_string(),
        fields: serde_json::from_str(&description.to_json())?,
        has_failed_trial: description.has_failed_trial(),
    })
}

fn describe_research(label: Label) -> String {
    let kind = match label.kind() {
        Kind::PublicKey => "public key".into(),
        Kind::SecretKey => "secret key".into(),
        Kind::Ciphertext(mode) => format!("ciphertext\nmode: {}", mode.name()),
        other => format!("{other:?}"),
    };
    let scheme = label.scheme();
    let (parameters, trust) = (scheme.parameters(), scheme.trust());
    format!("type: {kind}\nscheme: {scheme}\nparameters: {parameters}\ntrust: {trust}\n")
}
