//! The paper's seven operations, against the host's polynomials.

use super::{Code, Core, SMALL, TINY, WIDE, random, start};
use codekem_device::coprocessor::Register::{self, *};
use codekem_device::coprocessor::Size;
use codekem_math::{bits, polynomial::Polynomial};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

const REGISTERS: [Register; 8] = [R0, R1, R2, R3, R4, R5, R6, R7];

fn read(core: &mut Core, register: Register) -> Vec<u16> {
    let mut terms = vec![0xffff; 2 * core.size().t + 1];
    core.read(register, &mut terms).unwrap();
    Polynomial::new(&terms).coefficients().into()
}

/// Zero, one, x^t, all ones, g, and random polynomials of full and of any length.
fn operand(code: &Code, rng: &mut StdRng) -> Polynomial {
    let Size { m, t, .. } = code.size;
    match rng.random_range(0..12) {
        0 => Polynomial::new(&[]),
        1 => Polynomial::monomial(0),
        2 => Polynomial::monomial(t),
        3 => Polynomial::new(&vec![(1 << m) - 1; t + 1]),
        4 => Polynomial::new(&code.g),
        5..8 => random(m, t + 1, rng),
        _ => random(m, rng.random_range(1..=t), rng),
    }
}

/// Random operations on random registers, so that results often replace operands. The others must
/// keep their contents.
fn compute_at_random(core: &mut Core, count: usize, rng: &mut StdRng) {
    let code = Code::new(core.size(), rng);
    let (ring, Size { m, t, .. }) = (&code.ring, code.size);
    // g need not be monic.
    let g = ring.mul(&Polynomial::new(&code.g), &random(m, 1, rng));
    core.load(R5, g.coefficients()).unwrap();
    core.set_g(R5).unwrap();
    let mut model = REGISTERS.map(|it| Polynomial::new(&read(core, it)));

    for operation in (0..5).cycle().take(count) {
        let [a, b, c, to] = [(); 4].map(|()| *REGISTERS.choose(rng).unwrap());
        for register in [a, b, c] {
            model[register as usize] = operand(&code, rng);
            core.load(register, model[register as usize].coefficients()).unwrap();
        }
        let [x, y, z] = [a, b, c].map(|it| model[it as usize].clone());
        // The tightest bound, or the loosest.
        let mut bound =
            |it: &Polynomial| *[it.coefficients().len().max(1), t + 1].choose(rng).unwrap();
        let (length, last) = if operation < 4 {
            let (mut result, terms) = (ring.mul(&x, &y), bound(&y));
            if operation & 2 != 0 {
                result += &z;
            }
            model[to as usize] = if operation & 1 != 0 { ring.rem(&result, &g) } else { result };
            let length = match operation {
                0 => core.product(to, [a, b], terms),
                1 => core.product_mod(to, [a, b], terms),
                2 => core.product_add(to, [a, b, c], terms),
                _ => core.product_add_mod(to, [a, b, c], terms),
            };
            (length, to)
        } else if !y.is_zero() {
            let (quotient, remainder) = ring.div_rem(&x, &y);
            let length = core.divide([to, c], [a, b], bound(&quotient));
            model[c as usize] = remainder;
            model[to as usize] = quotient;
            (length, c)
        } else {
            continue;
        };
        assert_eq!(length.unwrap(), model[last as usize].coefficients().len());
        for register in [a, b, c, to, *REGISTERS.choose(rng).unwrap()] {
            let expected = model[register as usize].coefficients();
            assert_eq!(read(core, register), expected, "operation {operation}, {register:?}");
        }
    }
}

fn locate_at_random(core: &mut Core, count: usize, rng: &mut StdRng) {
    let code = Code::set(core, rng);
    let (ring, Size { n, t, .. }) = (&code.ring, code.size);
    let factor = |alpha: u16| Polynomial::new(&[alpha, 1]);
    for i in 0..count {
        let polynomial = match i % 3 {
            _ if i == 0 => Polynomial::new(&[]),
            0 => operand(&code, rng),
            // The ends of the support, and random places.
            1 => ring.mul(&factor(code.support[0]), &factor(code.support[n - 1])),
            _ => (code.support.sample(rng, t))
                .fold(Polynomial::monomial(0), |product, &it| ring.mul(&product, &factor(it))),
        };
        let is_root = |&j: &u32| ring.rem(&polynomial, &factor(code.support[j as usize])).is_zero();
        let expected = bits::from_positions(n, &Vec::from_iter((0..n as u32).filter(is_root)));
        let mut roots = vec![0xff; n.div_ceil(8)];
        core.load(R3, polynomial.coefficients()).unwrap();
        core.locate(R3, &mut roots).unwrap();
        assert_eq!(roots, expected);
    }
}

#[test]
fn every_operation_agrees_with_the_host_under_stalls() {
    let rng = &mut crate::rng();
    for (size, stalls) in [(SMALL, 40), (WIDE, 0), (TINY, 70)] {
        let core = &mut start(size, stalls);
        compute_at_random(core, 300, rng);
        locate_at_random(core, 30, rng);
    }
}

#[test]
fn an_operations_cycles_depend_on_no_operand() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 0));
    let code = Code::set(core, rng);
    let timings = Vec::from_iter((0..20).map(|_| {
        let divisor = std::iter::repeat_with(|| operand(&code, rng)).find(|it| !it.is_zero());
        core.load(R1, divisor.unwrap().coefficients()).unwrap();
        core.load(R0, operand(&code, rng).coefficients()).unwrap();
        core.bus().cycles = 0;
        core.product_add_mod(R2, [R0, R1, R0], 10).unwrap();
        core.divide([R2, R3], [R0, R1], 10).unwrap();
        core.locate(R0, &mut [0; 25]).unwrap();
        read(core, R2);
        core.bus().cycles
    }));
    assert_eq!(timings, [timings[0]; 20]);
}

mod long {
    use super::*;

    #[test]
    #[ignore = "a long simulation"]
    fn every_operation_agrees_with_the_host_at_the_papers_size() {
        let rng = &mut crate::rng();
        for preset in [0, 2] {
            let core = &mut start(&[("M", 13), ("N", 8192), ("T", 315), ("Preset", preset)], 20);
            compute_at_random(core, 20, rng);
            locate_at_random(core, 3, rng);
        }
    }
}
