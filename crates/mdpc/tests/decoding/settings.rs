//! Names, defaults, and the checks on a user's settings.

use crate::*;
use codekem_mdpc::bike;
use codekem_mdpc::research::decoding::gallager_thresholds;

fn defaults(r: usize, w: usize, t: usize, rule: Rule) -> Tuning {
    decoder(params(2, r, w, t), rule, &Tuning::default()).tuning()
}

#[test]
fn gallagers_rule_gives_the_known_thresholds() {
    assert_eq!(gallager_thresholds(params(2, 4800, 90, 84), 5), [28, 26, 24, 23, 23]);
    assert_eq!(gallager_thresholds(params(2, 9857, 142, 134), 5), [44, 42, 40, 37, 36]);
}

#[test]
fn published_thresholds_hold_for_every_t_and_gallagers_elsewhere() {
    for t in [84, 90] {
        assert_eq!(defaults(4800, 90, t, Rule::B).thresholds.unwrap(), [28, 26, 24, 22, 20]);
        assert_eq!(defaults(4801, 90, t, Rule::DecB).thresholds.unwrap(), [28, 26, 24, 22, 20]);
        assert_eq!(defaults(9857, 142, t, Rule::DecA).thresholds.unwrap(), [45, 42, 40, 38, 37]);
        let gallager = gallager_thresholds(params(2, 9856, 142, t), 10);
        assert_eq!(defaults(9856, 142, t, Rule::D).thresholds.unwrap(), gallager);
    }
    let expected = Tuning { delta: Some(5), passes: Some(10), ..Tuning::default() };
    assert_eq!(defaults(4800, 90, 84, Rule::A), expected);
}

#[test]
fn shorter_codes_keep_bikes_thresholds() {
    for level in [bike::Params::LEVEL_1, bike::Params::LEVEL_3, bike::Params::LEVEL_5] {
        for r in [level.r, level.r * 5 / 6] {
            let line = defaults(r, 2 * level.d, level.t, Rule::BlackGrayFlip).affine.unwrap();
            let shipped =
                |weight: u32| level.threshold.at(weight.into(), level.d.div_ceil(2) as u64);
            assert!((0..=r as u32).all(|weight| u64::from(line.at(weight)) == shipped(weight)));
        }
    }
}

#[test]
fn the_devices_thresholds_are_exact_in_32_bits() {
    for (lengths, w, passes, [floor, a, b]) in
        [([4800, 4801], 90, 5, [24, 100664, 17]), ([9856, 9857], 142, 10, [36, 167773, 4])]
    {
        for r in lengths {
            let tuning = defaults(r as usize, w, 84, Rule::ConstantTime);
            assert_eq!(tuning.passes, Some(passes));
            let line = tuning.affine.unwrap();
            assert!((0..=r).all(|s: u32| line.at(s) == (((a * s) >> 24) + b).max(floor)));
        }
    }
}

#[test]
fn every_set_of_the_papers_decodes_with_every_default() {
    for (n0, r, w, t) in [
        (2, 4800, 90, 84),
        (3, 3584, 153, 53),
        (4, 3072, 220, 42),
        (2, 9856, 142, 134),
        (3, 7424, 243, 85),
        (4, 6800, 340, 68),
        (2, 32768, 274, 264),
        (3, 22528, 465, 167),
        (4, 20480, 644, 137),
        (2, 4801, 90, 84),
        (2, 9857, 142, 134),
        (2, 32771, 274, 264),
    ] {
        let instances = Vec::from_iter((0..10).map(|seed| instance(params(n0, r, w, t), seed)));
        for rule in Rule::ALL {
            let mut decoder = decoder(params(n0, r, w, t), rule, &Tuning::default());
            let decoded = instances.iter().filter_map(|(h, error)| decoder.trial(h, error)).count();
            // At r = 22528, B fails a quarter of the time.
            assert!(decoded >= if r == 22528 { 5 } else { 8 }, "{rule}, r = {r}: {decoded}");
        }
    }
}

#[test]
fn the_settings_in_force_are_valid_at_extreme_parameters() {
    for (n0, r, w, t) in
        [(2, 8, 6, 4), (2, 510, 510, 255), (4, 1 << 17, 12, 1), (4, 1 << 17, 1020, 1024)]
    {
        for rule in Rule::ALL {
            let params = params(n0, r, w, t);
            let tuning = decoder(params, rule, &Tuning::default()).tuning();
            assert_eq!(decoder(params, rule, &tuning).tuning(), tuning);
        }
    }
}

#[test]
fn a_setting_out_of_place_or_range_is_refused_by_name() {
    let with = |change: fn(&mut Tuning)| {
        let mut tuning = Tuning::default();
        change(&mut tuning);
        tuning
    };
    const LINE: Affine = Affine { slope: 0, intercept: 0, floor: 24 };
    for (rule, tuning, reason) in [
        (Rule::A, with(|t| t.thresholds = Some(vec![28])), "take thresholds"),
        (Rule::D, with(|t| t.thresholds = Some(vec![])), "empty"),
        (Rule::D, with(|t| t.thresholds = Some(vec![28, 0])), "thresholds must"),
        (Rule::D, with(|t| t.thresholds = Some(vec![46])), "thresholds must"),
        (Rule::D, with(|t| t.delta = Some(5)), "take a delta"),
        (Rule::A, with(|t| t.delta = Some(256)), "delta must"),
        (Rule::D, with(|t| t.passes = Some(0)), "passes must"),
        (Rule::D, with(|t| t.passes = Some(u32::MAX)), "passes must"),
        (Rule::D, with(|t| t.attempts = Some(1)), "take a number of attempts"),
        (Rule::DecB, with(|t| t.attempts = Some(0)), "attempts must"),
        (Rule::B, with(|t| t.affine = Some(LINE)), "take an affine"),
        (Rule::ConstantTime, with(|t| t.affine = Some(Affine { floor: 0, ..LINE })), "floor"),
        (Rule::BlackGrayFlip, with(|t| t.affine = Some(Affine { slope: !0, ..LINE })), "slope"),
    ] {
        let refusal =
            Decoder::new(Backend::current(), params(2, 4800, 90, 84), rule, &tuning).err();
        assert!(refusal.is_some_and(|text| text.contains(reason)), "{tuning:?}: {refusal:?}");
    }
}

#[test]
fn names_parse_in_any_case() {
    for rule in Rule::ALL {
        assert_eq!(rule.name().parse(), Ok(rule));
        assert_eq!(rule.to_string().to_lowercase().parse(), Ok(rule));
    }
    let refusal = "G".parse::<Rule>().unwrap_err();
    assert!(Rule::ALL.iter().all(|rule| refusal.contains(rule.name())));
}
