//! `codekem device`. Only the tests in `simulated` and `simulated_fpga` need a chip.

mod bench;
mod simulated;
mod simulated_fpga;

use crate::Sandbox;
use serial2::SerialPort;
use std::os::fd::AsRawFd;

#[test]
fn a_silent_device_is_reported_and_nothing_is_written() {
    let (sandbox, (_far, near)) = (Sandbox::new(), SerialPort::pair().unwrap());
    let port = std::fs::read_link(format!("/proc/self/fd/{}", near.as_raw_fd())).unwrap();
    let script = format!("codekem device --port {port:?} --timeout 0.2 keygen hqc-1 pk sk");
    sandbox.refuses(1, &script, "no reply within 0.2 s: the device is silent");
}

#[test]
fn bad_input_is_refused_before_a_device_is_needed() {
    let sandbox = Sandbox::new();
    sandbox.ok("codekem research keygen -s qcmdpc-mceliece-4800 -o bob
        codekem research keygen -s qcmdpc-niederreiter-4801 -o eve
        echo hello | codekem research encrypt -R bob.pub -o gamma");
    for (status, arguments, message) in [
        (1, "missing info", "missing: cannot open it as a serial port: No such file"),
        (1, "plain info", "plain: cannot open it as a serial port"),
        (2, "missing --timeout 0 info", "a positive number of seconds"),
        (2, "missing --timeout nan info", "a positive number of seconds"),
        (2, "missing --baud 0 info", "--baud"),
        (2, "missing keygen hqc-2 pk sk", "unknown scheme \"hqc-2\""),
        (2, "missing encrypt -R bob.pub -o out plain", "add --textbook"),
        (2, "missing encrypt --textbook -R eve.pub -o out plain", "leave out --textbook"),
        (1, "missing encrypt -R eve.key -o out plain", "it is a secret key"),
        (1, "missing encrypt -R eve.pub -o eve.pub plain", "would overwrite the key"),
        (1, "missing decrypt -i eve.key -o out gamma", "but the key is for"),
        (1, "missing encap hqc-1 plain ct", "public key has 2241 bytes"),
    ] {
        sandbox.refuses(status, &format!("codekem device --port {arguments}"), message);
    }
}
