//! What the core and its driver refuse, and how they recover.

use super::{Code, Core, SMALL, decode, start, status};
use codekem_device::coprocessor::Register::*;
use codekem_device::coprocessor::Status::{
    BadG, DivisionByZero, Malformed, NoG, NoSupport, Oversized,
};
use codekem_device::coprocessor::internal::{Address, Field, Operation};
use codekem_device::coprocessor::{Bus, Error, Size, Stepwise};
use codekem_math::polynomial::Polynomial;
use codekem_rtl_check::refusal;

const T: usize = 9;
const WORD: [u8; 25] = [0; 25];

#[test]
fn nothing_is_computed_before_g_and_the_support_are_set() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 30));
    let code = Code::new(core.size(), rng);
    let needs_support = |core: &mut Core, error| {
        assert_eq!(status(core.locate(R0, &mut [0; 25])), Err(error));
        assert_eq!(decode(core, &WORD).0, Err(error));
    };
    for round in 0..2 {
        core.load(R0, &code.g).unwrap();
        let outcomes = [
            core.product(R1, [R0; 2], T + 1),
            core.product_mod(R1, [R0; 2], T + 1),
            core.product_add(R1, [R0; 3], T + 1),
            core.product_add_mod(R1, [R0; 3], T + 1),
            core.divide([R1, R2], [R0; 2], T + 1),
        ];
        assert_eq!(outcomes.map(status), [Err(NoG); 5]);
        assert_eq!(status(core.set_support(&code.support)), Err(NoG));
        needs_support(core, NoG);
        core.set_g(R0).unwrap();
        needs_support(core, NoSupport);
        core.set_support(&code.support).unwrap();
        assert_eq!(decode(core, &WORD).0, Ok(()));
        core.set_g(R0).unwrap();
        needs_support(core, NoSupport);
        if round == 0 {
            core.wipe().unwrap();
        }
    }
}

#[test]
fn a_refused_operand_changes_nothing() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 30));
    let code = Code::set(core, rng);
    // R0 is g, R1 has one term too many, R2 is x, and R3 is zero.
    core.load(R2, &[0, 1]).unwrap();
    assert_eq!(core.product(R1, [R0, R2], 2).unwrap(), T + 2);
    core.load(R7, &[1, 2, 3]).unwrap();

    let oversized = [
        core.product(R7, [R1, R2], T + 1),
        core.product_mod(R7, [R2, R1], T + 1),
        core.product_add(R7, [R2, R2, R1], T + 1),
        core.product_add_mod(R7, [R2, R0, R2], T),
        core.product(R7, [R2, R2], T + 2),
        core.divide([R7, R6], [R1, R2], T + 1),
        core.divide([R6, R7], [R2, R1], T + 1),
        core.divide([R7, R6], [R0, R2], T - 1),
    ];
    assert_eq!(oversized.map(status), [Err(Oversized); 8]);
    let oversized = [
        core.load(R7, &[1; T + 2]),
        core.load(R7, &[1; 1023]),
        core.read(R1, &mut [0; T + 1]),
        core.read(R1, &mut [0; 2 * T + 2]),
        core.locate(R1, &mut [0; 25]),
        core.set_g(R1),
    ];
    assert_eq!(oversized.map(status), [Err(Oversized); 6]);
    for dividend in [R0, R3] {
        assert_eq!(status(core.divide([R7, R6], [dividend, R3], 1)), Err(DivisionByZero));
    }
    assert_eq!([R2, R3].map(|g| status(core.set_g(g))), [Err(BadG); 2]);
    assert_eq!(status(core.load(R7, &[1, 256, 1])), Err(Malformed));
    let mut padded = WORD;
    padded[24] = 1 << 3;
    assert_eq!(decode(core, &padded).0, Err(Malformed));

    let (mut kept, word) = ([0; 3], code.error(T, rng));
    core.read(R7, &mut kept).unwrap();
    assert_eq!((kept, decode(core, &word)), ([1, 2, 3], (Ok(()), word)));
    let mut steps = Stepwise::new(core, &code.g, &code.support).unwrap();
    assert_eq!(status(steps.decode(&padded, &mut [0; 25], &mut |_, _| ())), Err(Malformed));
}

#[test]
fn a_bad_code_is_refused_and_leaves_no_support() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 0));
    let code = Code::set(core, rng);
    let mut support = code.support.clone();
    support[7] = support[8];
    assert!(
        matches!(core.set_support(&support), Err(Error::Argument(why)) if why.contains("repeats"))
    );
    assert!(matches!(core.set_support(&support[1..]), Err(Error::Argument(_))));
    support[7] = 256;
    assert_eq!(status(core.set_support(&support)), Err(Malformed));
    assert_eq!(decode(core, &WORD).0, Err(NoSupport));

    let size = core.size();
    let mut irreducible = |t| Polynomial::new(&Code::new(Size { t, ..size }, rng).g);
    let last = Polynomial::new(&[code.support[size.n - 1], 1]);
    for factors in [[irreducible(8), last], [irreducible(5), code.ring.square(&irreducible(2))]] {
        let g = code.ring.mul(&factors[0], &factors[1]);
        assert_eq!(status(core.set_code(g.coefficients(), &code.support)), Err(BadG));
        assert_eq!(decode(core, &WORD).0, Err(NoSupport));
    }
}

/// Starts a command that sends a packet, and lets it run for some cycles.
fn interrupt(core: &mut Core, command: u32, packet: &[u8], cycles: u64) {
    let bus = core.bus();
    bus.write(Address::Command as u8, command).unwrap();
    bus.send(packet, true).unwrap();
    bus.bench.exchange().receive(0, 1).for_at_most(cycles);
}

#[test]
fn the_commands_after_a_reset_or_a_wipe_at_any_moment_are_right() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 0));
    let code = Code::set(core, rng);
    let support: Vec<u8> = code.support.iter().flat_map(|it| it.to_le_bytes()).collect();
    let read = Operation::Read as u32 | 19 << Field::Terms as u32;
    let moments = (0..2100).step_by(17).map(|cycles| (Operation::Decode as u32, cycles));
    let moments =
        moments.chain((0..3000).step_by(211).map(|it| (Operation::SetSupport as u32, it)));
    for (i, (command, cycles)) in moments.chain((0..30).map(|it| (read, it))).enumerate() {
        let word = code.error(T, rng);
        let is_decode = command == Operation::Decode as u32;
        let packet = if command == read {
            &[][..]
        } else if is_decode {
            &word
        } else {
            &support
        };
        interrupt(core, command, packet, cycles);
        if is_decode {
            assert!(matches!(core.set_g(R0), Err(Error::Busy)));
        }
        if i % 2 == 0 {
            core.bus().bench.reset()
        } else {
            core.wipe().unwrap()
        }

        let mut zero = [1];
        core.read(R0, &mut zero).unwrap();
        assert_eq!((zero, decode(core, &word).0), ([0], Err(NoG)));
        core.set_code(&code.g, &code.support).unwrap();
        assert_eq!(decode(core, &word), (Ok(()), word));
    }
}

#[test]
fn illegal_parameters_stop_elaboration() {
    for (name, value, sentence) in [
        ("M", 14, "M must be from 3 to 13"),
        ("T", 1, "T must be from 2 to 320"),
        ("N", 72, "N must be more than M * T"),
        ("Lanes", 11, "Lanes must be from 2 to T + 1"),
        ("Stages", 3, "Stages must be a power of two"),
    ] {
        let parameters = SMALL.iter().map(|&it| if it.0 == name { (name, value) } else { it });
        let said = refusal("ckem_coprocessor_axi", &Vec::from_iter(parameters));
        assert!(said.contains(sentence), "{said}");
    }
    let said = refusal("ckem_coprocessor_axi", &[SMALL, &[("Preset", 3)]].concat());
    assert!(said.contains("Preset must be 0 for area"), "{said}");
}
