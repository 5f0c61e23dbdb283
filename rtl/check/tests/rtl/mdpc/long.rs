//! The papers' sizes on every interface, words from the AVR, and the parameters' limits.

use super::Size;
use super::tops::{Vectors, check_jobs, line};
use crate::rng;
use codekem_device::code::Operation::Decrypt;
use codekem_device::code::{DESCRIBE, DONE};
use codekem_firmware_check::qcmdpc_mceliece::Device;
use codekem_firmware_check::{Build, Core};
use codekem_rtl_check::mdpc::{Call, Command, Status};

#[test]
#[ignore = "a long simulation"]
fn the_other_presets_and_r_9856_give_the_hosts_bytes_and_failures() {
    for (size, passes) in [
        (Size::tuned([4800, 90, 84], &[("Preset", 1)]), 5),
        (Size::tuned([4800, 90, 84], &[("Preset", 2)]), 5),
        (Size::tuned([9856, 142, 134], &[]), 10),
        (Size::tuned([9857, 142, 134], &[("Preset", 2)]), 10),
    ] {
        assert_eq!(size.agrees(2, 2), 0);
        size.decodes_to_the_limit(passes);
    }
}

/// With these t, the outcome turns on every threshold and flip.
#[test]
#[ignore = "a long simulation"]
fn with_too_many_errors_it_fails_just_where_the_host_does() {
    for code in [[4800, 90, 97], [9856, 142, 148]] {
        let failures = Size::tuned(code, &[]).agrees(4, 15);
        assert!((6..54).contains(&failures), "{failures} of 60 leave one outcome barely tested");
    }
}

#[test]
#[ignore = "a long simulation"]
fn the_shortest_blocks_and_every_offset_in_a_byte_work() {
    for size in [
        Size::untuned([64, 6, 1], 1, &[("EncoderWidth", 16), ("Width", 16), ("Lanes", 1)]),
        Size::untuned([130, 14, 4], 4, &[("EncoderWidth", 32), ("Lanes", 6)]),
        Size::untuned([268, 26, 6], 3, &[("EncoderWidth", 64), ("Width", 64), ("Preset", 2)]),
    ] {
        assert!(size.agrees(40, 10) < 360);
    }
}

#[test]
#[ignore = "a long simulation"]
fn each_half_works_alone() {
    let rng = &mut rng();
    let sizes =
        [&[("HasDecoder", 0)], &[("HasEncoder", 0)]].map(|it| Size::tuned([4800, 90, 84], it));
    let mut model = sizes[0].model(rng);
    let encrypt = model.encrypt(rng);
    let halves = [
        [model.load_public(), encrypt.clone()],
        [model.load_secret(), model.decrypt(&encrypt.output)],
    ];
    for (i, size) in sizes.iter().enumerate() {
        let bench = &mut size.bench();
        for (own, other) in halves[i].iter().zip(&halves[1 - i]) {
            own.check(bench);
            Call::new(other.command, &[]).failing(Status::UnknownCommand).check(bench);
        }
        Call::new(Command::Wipe, &[]).check(bench);
        halves[i][1].failing(Status::NoKey).check(bench);
    }
}

#[test]
#[ignore = "a long simulation"]
fn r_9856_works_on_axi_and_on_a_line() {
    let (size, rng) = (Size::tuned([9856, 142, 134], &[]), &mut rng());
    let (line, model) = (&mut line(&size), &mut size.model(rng));
    assert_eq!(line.ask(DESCRIBE, &[0]), (DONE, b"\x06\0qcmdpc-mceliece-9856".into()));
    check_jobs(line, model, rng, 2);
    Vectors::new(model, rng).check_on_axi(&size);
}

#[test]
#[ignore = "a long simulation, which needs the AVR's tools"]
fn the_avrs_words_are_made_and_read_on_axi_and_on_a_line() {
    let (size, rng) = (Size::tuned([4800, 90, 84], &[]), &mut rng());
    let (line, model) = (&mut line(&size), &mut size.model(rng));
    check_jobs(line, model, rng, 2);

    let mut it = Vectors::new(model, rng);
    let mut avr = Device::new(Build::fast(Core::Avr), &["encrypt"]);
    (_, it.encrypt.output) = avr.encrypt(&it.public, &it.encrypt.input, &it.encrypt.random);
    let input = [&it.secret[..], &it.encrypt.output].concat();
    assert_eq!(line.job(Decrypt, &input, &[]).unwrap(), it.encrypt.input);
    it.check_on_axi(&size);
}
