//! `--coprocessor`: decoding on the simulated Patterson coprocessor.

use crate::shared::flags::Usage;
use crate::shared::streams::note;
use crate::shared::table::table;
use anyhow::{Context, Result, bail};
use codekem::research::SecretKey;
use codekem_device::coprocessor::socket::Socket;
use codekem_device::coprocessor::{Coprocessor, Error, Size, Status, Step, Stepwise};
use std::path::Path;
use std::time::Duration;

/// No request takes the simulator more than a few seconds.
const PATIENCE: Duration = Duration::from_secs(60);

/// Each step, and its row of the paper's Table 4: the milliseconds, and where they were spent.
const TABLE_4: [(&str, Option<(f64, bool)>); Step::ALL.len()] = [
    ("word in", None),
    ("syndrome", Some((3.189, false))),
    ("inverse", Some((15.67, true))),
    ("square root", Some((11.28, false))),
    ("key equation", Some((7.38, true))),
    ("locator", Some((10.23, false))),
    ("root finding", Some((5.21, true))),
    ("error out", None),
];

/// The paper's coprocessor runs at 250 MHz.
const CYCLES_PER_MS: f64 = 250_000.0;

/// Gives the core the key's code, lets `decrypt` find errors with it, and prints their cycles.
pub fn run<T>(
    socket: &Path,
    stepwise: bool,
    key: &SecretKey,
    decrypt: impl FnOnce(&mut dyn FnMut(&[u8], &mut [u8]) -> bool) -> T,
) -> Result<T> {
    let Some((m, g, support)) = key.goppa_code() else {
        bail!(Usage("the coprocessor is for the family goppa-mceliece"));
    };
    let place = || format!("the coprocessor at {}", socket.display());
    let bus = Socket::connect(socket, PATIENCE).with_context(|| {
        format!("cannot reach {}, which `cargo xtask simulate coprocessor` starts", place())
    })?;
    let mut core = Coprocessor::new(bus).with_context(place)?;
    let needed = Size { m, n: support.len(), t: g.len() - 1 };
    if core.size() != needed {
        let [has, needs] =
            [core.size(), needed].map(|it| format!("M={} N={} T={}", it.m, it.n, it.t));
        bail!("{} has {has}, but the key needs {needs}", place());
    }

    let mut cycles = Cycles::default();
    let result = if stepwise {
        let mut steps = Stepwise::new(&mut core, g, support).with_context(place)?;
        cycles.start(steps.bus());
        decrypt(&mut |word, error| cycles.count(|lap| steps.decode(word, error, lap)))
    } else {
        core.set_code(g, support).with_context(place)?;
        cycles.start(core.bus());
        decrypt(&mut |word, error| cycles.count(|lap| core.decode(word, error, lap)))
    };
    if let Some(fault) = cycles.fault {
        return Err(fault).with_context(place);
    }
    cycles.print(needed, stepwise);
    Ok(result)
}

type Outcome = Result<(), Error<std::io::Error>>;

/// What the core has spent, and the first thing to go wrong with it.
#[derive(Default)]
struct Cycles {
    key: u64,
    now: u64,
    steps: [u64; Step::ALL.len()],
    words: u64,
    fault: Option<Error<std::io::Error>>,
}

impl Cycles {
    fn start(&mut self, bus: &Socket) {
        (self.key, self.now) = (bus.cycles(), bus.cycles());
    }

    /// Whether a word decodes.
    fn count(&mut self, decode: impl FnOnce(&mut dyn FnMut(Step, &Socket)) -> Outcome) -> bool {
        self.words += 1;
        let outcome = decode(&mut |step, bus| {
            self.steps[step as usize] += bus.cycles() - self.now;
            self.now = bus.cycles();
        });
        match outcome {
            Ok(()) => return true,
            Err(Error::Status(Status::Undecodable)) => {}
            Err(fault) => self.fault = Some(fault),
        }
        false
    }

    fn print(&self, size: Size, stepwise: bool) {
        if self.words == 0 {
            return;
        }
        let row = |name: &str, cycles: u64, paper: Option<(f64, bool)>| {
            let (ms, theirs) = match paper {
                Some((ms, true)) => (ms.to_string(), format!("{:.0}", ms * CYCLES_PER_MS)),
                Some((ms, false)) => (ms.to_string(), "in software".into()),
                None => ("-".into(), "-".into()),
            };
            [name.into(), (cycles / self.words).to_string(), theirs, ms]
        };
        let steps = TABLE_4.iter().zip(self.steps).filter(|&(_, cycles)| cycles > 0);
        let mut rows: Vec<_> = steps.map(|(&(name, paper), it)| row(name, it, paper)).collect();
        rows.push(row("total", self.steps.iter().sum(), None));
        note(table(["step", "simulated cycles", "paper's cycles", "paper's ms"], rows).trim_end());
        note(format_args!("Cycles are for one word. Setting the code took {}.", self.key));
        if stepwise {
            note("Software takes none of them, and it computes the syndrome.");
        }
        if size != (Size { m: 13, n: 8192, t: 315 }) {
            note("The paper's Table 4 is for another code, with n=8192 and t=315.");
        }
    }
}
