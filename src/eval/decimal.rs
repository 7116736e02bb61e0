//! Decimals: IEEE doubles, computed so that every machine gives the same bits.
//!
//! IEEE 754 fixes the results of `+ - * / %`, `sqrt` and rounding. Whole powers are
//! built on those. Other powers, sines and cosines come from the crate libm, and not from
//! the system, whose last digits vary.

use std::cmp::Ordering;
use std::f64::consts::{FRAC_1_SQRT_2, PI};
use std::fmt;

use super::power::whole_power;
use super::whole::division_by_zero;
use crate::base::fault::{Fault, Result, bail};
use crate::syntax::ast::Operator;

/// Always finite, and never minus zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Decimal(f64);

/// The first double past an `i128`: 2 to the power 127.
const PAST_128_BITS: f64 = -(i128::MIN as f64);

impl Decimal {
    pub fn new(number: f64) -> Result<Self> {
        if number.is_finite() {
            // Adding zero turns minus zero into zero.
            return Ok(Self(number + 0.0));
        }
        bail!(Overflow, "this number is beyond the limit on decimals";
            hint: "decimals reach to about 1.8 times 10 to the power 308; work with \
                smaller ones")
    }

    /// The decimal nearest to a whole number.
    pub fn of_whole(number: i128) -> Self {
        Self(number as f64)
    }

    pub fn to_f64(self) -> f64 {
        self.0
    }

    pub fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    pub fn order(self, other: Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }

    /// Compares exactly, even where `whole` has more digits than a decimal holds.
    pub fn order_with_whole(self, whole: i128) -> Ordering {
        match self.floor() {
            Ok(floor) if floor == whole && self.0.fract() != 0.0 => Ordering::Greater,
            Ok(floor) => floor.cmp(&whole),
            Err(_) => self.0.total_cmp(&0.0),
        }
    }

    pub fn calculate(self, operator: Operator, other: Self) -> Result<Self> {
        let (Self(a), Self(b)) = (self, other);
        Self::new(match operator {
            Operator::Add => a + b,
            Operator::Subtract => a - b,
            Operator::Multiply => a * b,
            Operator::Divide | Operator::Remainder if b == 0.0 => {
                return Err(division_by_zero());
            }
            Operator::Divide => a / b,
            Operator::Remainder => floored_remainder(a, b),
            _ => power(a, b)?,
        })
    }

    pub fn sqrt(self) -> Result<Self> {
        if self.0 < 0.0 {
            bail!(BadValue, "a negative number has no square root";
                hint: "give a number that is not negative; `abs(…)` drops the sign");
        }
        Ok(Self(self.0.sqrt()))
    }

    pub fn floor(self) -> Result<i128> {
        whole(self.0.floor())
    }

    /// Halves go away from zero.
    pub fn round(self) -> Result<i128> {
        whole(self.0.round())
    }

    /// The sine of an angle in degrees. The reduction to the first quadrant is exact.
    pub fn sin(self) -> Self {
        let angle = self.0.abs() % 360.0;
        let in_half_turn = angle % 180.0;
        let size = acute_sine(in_half_turn.min(180.0 - in_half_turn));
        let is_negative = (angle >= 180.0) != (self.0 < 0.0);
        Self(if is_negative { 0.0 - size } else { size })
    }

    pub fn cos(self) -> Self {
        let angle = self.0.abs() % 360.0;
        let from_zero = angle.min(360.0 - angle);
        let size = acute_cosine(from_zero.min(180.0 - from_zero));
        Self(if from_zero > 90.0 { 0.0 - size } else { size })
    }
}

/// The shortest form that reads back, with a point and without an exponent.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = if self.0.fract() == 0.0 { ".0" } else { "" };
        write!(f, "{}{point}", self.0)
    }
}

fn whole(number: f64) -> Result<i128> {
    if (-PAST_128_BITS..PAST_128_BITS).contains(&number) {
        return Ok(number as i128);
    }
    Err(Fault::overflow("this result"))
}

/// The remainder takes the sign of the divisor, as it does for whole numbers.
fn floored_remainder(a: f64, b: f64) -> f64 {
    let remainder = a % b;
    let has_wrong_sign = remainder != 0.0 && (remainder < 0.0) != (b < 0.0);
    if has_wrong_sign {
        remainder + b
    } else {
        remainder
    }
}

fn power(base: f64, exponent: f64) -> Result<f64> {
    if base == 0.0 && exponent < 0.0 {
        return Err(division_by_zero());
    }
    if base < 0.0 && exponent.fract() != 0.0 {
        bail!(BadValue, "a negative number has no fractional power";
            hint: "raise it to a whole power, or drop its sign with `abs(…)`");
    }
    if f64::from(exponent as i32) == exponent {
        return Ok(whole_power(base, exponent as i32));
    }
    Ok(libm::pow(base, exponent))
}

/// The sine of 0 to 90 degrees. Converting to radians rounds, so an angle above 45
/// degrees uses the cosine of its complement.
fn acute_sine(degrees: f64) -> f64 {
    match degrees {
        30.0 => 0.5,
        45.0 => FRAC_1_SQRT_2,
        ..45.0 => libm::sin(degrees * (PI / 180.0)),
        _ => acute_cosine(90.0 - degrees),
    }
}

fn acute_cosine(degrees: f64) -> f64 {
    match degrees {
        ..45.0 => libm::cos(degrees * (PI / 180.0)),
        _ => acute_sine(90.0 - degrees),
    }
}

/// Rounds a number as it is printed, to `places` digits after the point, halves away from
/// zero. So 2.675 gives 2.68, although the double nearest to 2.675 lies just below it.
pub fn round_printed(printed: &str, places: i128) -> Result<Decimal> {
    let size = printed.trim_start_matches('-');
    let sign = &printed[..printed.len() - size.len()];
    let (before, after) = size.split_once('.').unwrap_or((size, ""));

    // The zero in front takes any carry.
    let mut digits: Vec<u8> = ["0", before, after].concat().into_bytes();
    let point = 1 + before.len() as i128;
    let kept = point.saturating_add(places).clamp(0, digits.len() as i128) as usize;
    let rounds_up = digits.get(kept).is_some_and(|&next| next >= b'5');
    digits.truncate(kept);
    if rounds_up {
        add_one(&mut digits);
    }

    let digits = String::from_utf8_lossy(&digits);
    let rounded = format!("{sign}0{digits}e{}", point - kept as i128);
    Decimal::new(rounded.parse().unwrap_or(f64::NAN))
}

fn add_one(digits: &mut [u8]) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_printed_form_reads_back(bits in any::<u64>()) {
            if let Ok(decimal) = Decimal::new(f64::from_bits(bits)) {
                let printed = decimal.to_string();
                prop_assert!(printed.contains('.') && !printed.contains('e'));
                let read_back: f64 = printed.parse().unwrap();
                prop_assert_eq!(read_back.to_bits(), decimal.to_bits());
            }
        }

        #[test]
        fn sines_agree_with_the_system(degrees in -2000.0..2000.0_f64) {
            let radians = degrees.to_radians();
            prop_assert!((Decimal(degrees).sin().0 - radians.sin()).abs() < 1e-14);
            prop_assert!((Decimal(degrees).cos().0 - radians.cos()).abs() < 1e-14);
        }

        /// Thousandths are rounded to hundredths in whole numbers, which are exact.
        #[test]
        fn rounding_agrees_with_whole_numbers(thousandths in -99_999..99_999_i64) {
            let hundredths = (thousandths + 5 * thousandths.signum()) / 10;
            let printed = Decimal(thousandths as f64 / 1000.0).to_string();
            let rounded = round_printed(&printed, 2).unwrap();
            prop_assert_eq!(rounded.0, hundredths as f64 / 100.0);
        }
    }
}
