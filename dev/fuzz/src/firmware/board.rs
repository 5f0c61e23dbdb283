//! The demo firmware, built for this machine with sanitizers, as a process to talk to.

use crate::serial::OPERATIONS;
use codekem_device::code::{self, Operation};
use codekem_device::frame::{Decoder, Frame, OVERHEAD};
use codekem_support::run;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FLAGS: &str = "-std=c99 -O1 -g1 -Wall -Wextra -Wpedantic -Werror -fno-pie \
                     -fsanitize=address,undefined -fno-sanitize-recover=all";
/// What an image offers.
const TABLES: [&str; 3] =
    ["dev/fuzz/board/schemes.c", "firmware/demo/m4/schemes.c", "firmware/demo/avr/schemes.c"];
pub const MAX_PAYLOAD: usize = 1024;

/// libFuzzer reads this section as coverage. The boards' counters are copied here.
#[allow(unsafe_code, reason = "nothing else is in the section")]
#[unsafe(link_section = "__libfuzzer_extra_counters")]
#[used]
static COUNTERS: Counters = Counters([const { AtomicU8::new(0) }; _]);

#[repr(align(64))]
struct Counters([AtomicU8; 4096]);

/// A frame that owns its payload.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub code: u8,
    pub number: u16,
    pub payload: Vec<u8>,
}

/// The sound frames on a wire, and the count of the others.
pub fn decode(wire: &[u8]) -> (Vec<Message>, usize) {
    let (mut decoder, mut sound, mut faults) =
        (Decoder::new([0; MAX_PAYLOAD + OVERHEAD]), vec![], 0);
    for &byte in wire {
        match decoder.push(byte) {
            Some(Ok(Frame { code, number, payload })) => {
                sound.push(Message { code, number, payload: payload.into() })
            }
            Some(Err(_)) => faults += 1,
            None => {}
        }
    }
    (sound, faults)
}

pub struct Board {
    process: Child,
    number: u16,
    /// Whether it was built with `CKEM_SMALL` and `CKEM_NO_DATA_CACHE`.
    pub is_small: bool,
    /// Each scheme's name and operations.
    pub offers: Vec<(String, Vec<Operation>)>,
}

impl Board {
    /// Builds and starts each image, in the default build and in the small one.
    pub fn all() -> Vec<Self> {
        let directory = tempfile::tempdir().unwrap();
        let mut sources = Vec::new();
        find_sources(&Path::new(ROOT).join("firmware/src"), &mut sources);
        let others = ["firmware/demo/job.c", "firmware/demo/link.c", "firmware/demo/main.c"];
        sources.extend(
            others.into_iter().chain(["dev/fuzz/board/board.c"]).map(|it| Path::new(ROOT).join(it)),
        );
        let mut boards = Vec::new();
        for is_small in [false, true] {
            let object = |source: &Path| compile(directory.path(), source, is_small);
            let objects: Vec<_> = sources.iter().map(|source| object(source)).collect();
            for table in TABLES.map(|table| object(&Path::new(ROOT).join(table))) {
                let image = directory.path().join(boards.len().to_string());
                run(cc().arg("-no-pie").args(&objects).arg(table).arg("-o").arg(&image));
                boards.push(Self::start(&image, is_small));
            }
        }
        boards
    }

    fn start(image: &Path, is_small: bool) -> Self {
        let mut command = Command::new(image);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut board =
            Self { process: command.spawn().unwrap(), number: 0, is_small, offers: vec![] };
        for index in 0..board.ask(code::IDENTIFY, &[]).payload[4] {
            let reply = board.ask(code::DESCRIBE, &[index]).payload;
            let operations = OPERATIONS.into_iter().filter(|&it| reply[0] >> it as u8 & 1 == 1);
            board
                .offers
                .push((String::from_utf8(reply[2..].into()).unwrap(), operations.collect()));
        }
        board
    }

    /// The reply to a request with the next number.
    pub fn ask(&mut self, code: u8, payload: &[u8]) -> Message {
        self.number = self.number.wrapping_add(1);
        let wire: Vec<u8> = Frame { code, number: self.number, payload }.encode().collect();
        decode(&self.exchange(&wire)).0.pop().expect("no reply")
    }

    /// All that the board sends while it takes these bytes.
    pub fn exchange(&mut self, wire: &[u8]) -> Vec<u8> {
        self.batch(wire.len() as u32, wire).unwrap_or_else(|report| panic!("{report}"))
    }

    /// As `exchange`, with any length. If the process dies, the error is its report.
    pub fn batch(&mut self, len: u32, wire: &[u8]) -> Result<Vec<u8>, String> {
        let Child { stdin: Some(input), stdout: Some(output), stderr: Some(errors), .. } =
            &mut self.process
        else {
            unreachable!("all three are pipes")
        };
        let mut talk = || -> io::Result<_> {
            input.write_all(&[&len.to_le_bytes(), wire].concat())?;
            let mut len = [0; 4];
            output.read_exact(&mut len)?;
            let mut bytes = vec![0; u32::from_le_bytes(len) as usize + COUNTERS.0.len()];
            output.read_exact(&mut bytes).map(|()| bytes)
        };
        let mut sent = talk().map_err(|_| io::read_to_string(errors).unwrap())?;
        let counts = sent.split_off(sent.len() - COUNTERS.0.len());
        COUNTERS.0.iter().zip(counts).for_each(|(counter, count)| counter.store(count, Relaxed));
        Ok(sent)
    }
}

fn find_sources(directory: &Path, sources: &mut Vec<PathBuf>) {
    for path in fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            find_sources(&path, sources);
        } else if path.extension().is_some_and(|extension| extension == "c") {
            sources.push(path);
        }
    }
}

fn compile(directory: &Path, source: &Path, is_small: bool) -> PathBuf {
    let name = source.strip_prefix(ROOT).unwrap().to_str().unwrap();
    let object = directory.join(name.replace('/', "-")).with_extension("o");
    // No input steers the kernels, and counting their blocks would take most of the time.
    let is_counted =
        !["/ring/", "/hqc/", "/symmetric/", "/board.c"].iter().any(|it| name.contains(it));
    run(cc()
        .args(["-DCKEM_SMALL", "-DCKEM_NO_DATA_CACHE"].iter().filter(|_| is_small))
        .args(is_counted.then_some("-fsanitize-coverage=trace-pc"))
        .args(["-Ifirmware/include", "-c", name, "-o"])
        .arg(&object));
    object
}

fn cc() -> Command {
    let mut command = Command::new("cc");
    command.current_dir(ROOT).args(FLAGS.split_whitespace());
    command
}
