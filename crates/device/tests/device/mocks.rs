use codekem_device::code::{self, Operation};
use codekem_device::frame::{Decoder, Frame};
use codekem_device::internal::{Device, Error, Job};
use serial2::SerialPort;
use std::io::ErrorKind;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

/// For a device that answers, however busy this machine is.
const PATIENT: Duration = Duration::from_secs(30);
const BRIEF: Duration = Duration::from_millis(400);

/// A pseudo-terminal. Its far end is served until this is dropped.
struct Port {
    path: PathBuf,
    _near: SerialPort,
}

impl Port {
    fn new(serve: impl FnOnce(SerialPort) + Send + 'static) -> Self {
        let (far, near) = SerialPort::pair().unwrap();
        thread::spawn(|| serve(far));
        let path = fs::read_link(format!("/proc/self/fd/{}", near.as_raw_fd())).unwrap();
        Self { path, _near: near }
    }

    /// `answer` gives the bytes that follow each request.
    fn answering(mut answer: impl FnMut(Frame) -> Vec<u8> + Send + 'static) -> Self {
        Self::new(move |far| {
            let (mut decoder, mut byte) = (Decoder::new([0; 100]), [0]);
            loop {
                match far.read(&mut byte) {
                    Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                    Ok(0) | Err(_) => return,
                    Ok(_) => {}
                }
                if let Some(request) = decoder.push(byte[0]) {
                    let _ = far.write_all(&answer(request.unwrap()));
                }
            }
        })
    }

    fn open(&self, timeout: Duration) -> Result<Device, Error> {
        Device::open(&self.path, 115_200, timeout)
    }

    fn refuses(&self, timeout: Duration, message: &str) {
        let error = self.open(timeout).and_then(|mut it| run(&mut it)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn reply(to: Frame, code: u8, payload: &[u8]) -> Vec<u8> {
    Frame { code, payload, ..to }.encode().collect()
}

/// A sound device. Its one job sends back two random bytes and then its four of input.
fn sound(request: Frame, kept: &mut Vec<u8>) -> Vec<u8> {
    match request.code {
        code::IDENTIFY => reply(request, code::DONE, b"\x01\x40\x00\x00\x01mock\x1b\0test"),
        code::DESCRIBE => reply(request, code::DONE, b"\x02\x80copy"),
        code::START => {
            assert_eq!(request.payload, [0, 1, 1, 4, 0, 0, 0]);
            reply(request, code::WANT_RANDOM, &[2, 0])
        }
        code::RANDOM => {
            *kept = request.payload.to_vec();
            reply(request, code::WANT_INPUT, &[4, 0])
        }
        code::INPUT => reply(request, code::OUTPUT, &[kept, request.payload].concat()),
        _ => reply(request, code::DONE, &[]),
    }
}

fn run(device: &mut Device) -> Result<Vec<u8>, Error> {
    let random = &mut &b"\x11\x13\x03"[..];
    let mut job = Job::new("copy", Operation::Encrypt, b"\xc0\xdb\r\n", 6);
    job.random = Some(random);
    device.run(job).map(|output| output.to_vec())
}

/// Runs the job on a sound device whose replies pass through `line`.
fn works_through(mut line: impl FnMut(Frame, Vec<u8>) -> Vec<u8> + Send + 'static) {
    let mut kept = Vec::new();
    let port = Port::answering(move |request| line(request, sound(request, &mut kept)));
    assert_eq!(run(&mut port.open(PATIENT).unwrap()).unwrap(), b"\x11\x13\xc0\xdb\r\n");
}

/// A device that is sound until a job starts, and then always gives this reply.
fn stuck_on(code: u8, payload: &'static [u8]) -> (Port, mpsc::Receiver<()>) {
    let (wiped, wipes) = mpsc::channel();
    let port = Port::answering(move |request| match request.code {
        code::START.. => reply(request, code, payload),
        _ => {
            if request.code == code::WIPE {
                wiped.send(()).unwrap();
            }
            sound(request, &mut Vec::new())
        }
    });
    (port, wipes)
}

#[test]
fn a_device_is_identified_and_kept_from_other_programs() {
    let port = Port::answering(|request| sound(request, &mut Vec::new()));
    let device = port.open(PATIENT).unwrap();
    let it = device.identity();
    assert_eq!((&*it.name, &*it.build, it.max_payload), ("mock?", "test", 64));
    assert_eq!(it.offers[0].operations, [Operation::Encrypt]);
    port.refuses(PATIENT, "another program is using the port");
}

#[test]
fn noise_echoes_complaints_and_stale_replies_are_passed_over() {
    works_through(|request, fresh| {
        let earlier = Frame { number: request.number.wrapping_sub(1), ..request };
        let stale = reply(earlier, code::OUTPUT, b"stale");
        let complaint = reply(request, code::DAMAGED, &[]);
        let echo = request.encode().collect();
        [b"boot\r\n\xdb".to_vec(), echo, stale, complaint, fresh[..5].to_vec(), fresh].concat()
    });
}

#[test]
fn a_request_is_repeated_if_its_reply_is_lost_or_damaged() {
    let mut seen = Vec::new();
    works_through(move |request, mut reply| {
        let is_first = !seen.contains(&request.number);
        seen.push(request.number);
        match request.code {
            code::IDENTIFY if is_first => reply.clear(),
            code::INPUT if is_first => reply[6] ^= 1,
            _ => {}
        }
        reply
    });
}

#[test]
fn a_time_out_says_what_came_instead() {
    Port::answering(|_| Vec::new()).refuses(BRIEF, "no reply within 0.4 s: the device is silent");
    Port::answering(|request| request.encode().collect()).refuses(BRIEF, "only echoes");
    Port::answering(|request| reply(request, code::DAMAGED, &[])).refuses(BRIEF, "damaged frames");
    Port::new(|far| while far.write_all(b"chatter\xc0").is_ok() {}).refuses(BRIEF, "only noise");
}

#[test]
fn a_device_that_goes_away_is_reported_at_once() {
    let port = Port::new(|mut far| {
        far.set_read_timeout(PATIENT).unwrap();
        far.read(&mut [0]).unwrap();
    });
    port.refuses(PATIENT, "the connection was lost");
}

#[test]
fn a_strange_identity_is_refused() {
    for (identity, message) in [(&b"\x02new"[..], "version 2"), (b"\x01\x40", "malformed")] {
        Port::answering(|request| reply(request, code::DONE, identity)).refuses(PATIENT, message);
    }
}

#[test]
fn a_job_that_would_never_end_is_stopped_and_wiped() {
    for (code, payload, message) in [
        (code::OUTPUT, &[1][..], "its output has the wrong length"),
        (code::OUTPUT, &[], "its output has the wrong length"),
        (code::WANT_INPUT, &[1, 0], "too much input"),
        (code::WANT_INPUT, &[0, 0], "impossible number"),
        (code::WANT_RANDOM, &[65, 0], "impossible number"),
        (code::WANT_RANDOM, &[1, 0], "endless randomness"),
        (code::DONE, &[], "left input unread"),
        (0x8f, &[], "does not fit the request"),
    ] {
        let (port, wipes) = stuck_on(code, payload);
        port.refuses(PATIENT, message);
        assert_eq!(wipes.try_iter().next(), Some(()), "{message}");
    }
}

#[test]
fn the_devices_errors_are_passed_on() {
    stuck_on(code::TOO_LONG, &[3, 1, 0, 0]).0.refuses(PATIENT, "the device takes 259 bytes");
    stuck_on(code::KEY, &[]).0.refuses(PATIENT, "the key is malformed");
    stuck_on(0xff, &[]).0.refuses(PATIENT, "error 0xff");
}
