//! A decimal to a whole power, rounded only once.
//!
//! libm's `pow` may be off by one in the last place, which shows in `10.0 ^ -5`. This is
//! exponentiation by squaring in double-double arithmetic, whose steps IEEE 754 fixes.

use libm::{fma, frexp, scalbn};

/// `(high + low) * 2 ^ scale`. With the scale kept apart, no step can overflow.
#[derive(Clone, Copy)]
struct DoubleDouble {
    high: f64,
    /// The rounding error of `high`.
    low: f64,
    scale: i64,
}

impl DoubleDouble {
    fn new(large: f64, small: f64, scale: i64) -> Self {
        let sum = large + small;
        let (high, shift) = frexp(sum);
        let low = scalbn(small - (sum - large), -shift);
        Self { high, low, scale: scale + i64::from(shift) }
    }

    fn times(self, other: Self) -> Self {
        let product = self.high * other.high;
        let lost = fma(self.high, other.high, -product);
        let cross = self.high * other.low + self.low * other.high;
        Self::new(product, lost + cross, self.scale + other.scale)
    }

    fn reciprocal(self) -> Self {
        let quotient = 1.0 / self.high;
        let remainder = fma(-quotient, self.high, 1.0) - quotient * self.low;
        Self::new(quotient, quotient * remainder, -self.scale)
    }

    fn rounded(self) -> f64 {
        /// Half of the smallest double is 2 to this power.
        const HALF_OF_SMALLEST: i32 = -1075;

        // Any scale beyond these gives zero or infinity.
        let scale = self.scale.clamp(-2000, 2000) as i32;
        let nearest = scalbn(self.high, scale);

        // A subnormal result has fewer digits than `high`. `low` settles a tie there.
        let dropped = self.high - scalbn(nearest, -scale);
        let is_tie = dropped.abs() == scalbn(1.0, HALF_OF_SMALLEST - scale);
        if is_tie && dropped * self.low > 0.0 {
            return scalbn(self.high + dropped, scale);
        }
        nearest
    }
}

pub fn whole_power(base: f64, exponent: i32) -> f64 {
    let mut power = DoubleDouble::new(1.0, 0.0, 0);
    let mut square = DoubleDouble::new(base, 0.0, 0);
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits & 1 == 1 {
            power = power.times(square);
        }
        square = square.times(square);
        bits >>= 1;
    }
    if exponent < 0 {
        power = power.reciprocal();
    }
    power.rounded()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_of_ten_are_as_they_are_read() {
        for exponent in -400..400 {
            let read: f64 = format!("1e{exponent}").parse().unwrap();
            assert_eq!(whole_power(10.0, exponent), read, "{exponent}");
        }
    }

    #[test]
    fn powers_agree_with_whole_numbers() {
        for base in -300..300_i128 {
            for exponent in 0..127 {
                let Some(exact) = base.checked_pow(exponent) else {
                    break;
                };
                assert_eq!(whole_power(base as f64, exponent as i32), exact as f64);
            }
        }
    }

    #[test]
    fn one_step_agrees_with_the_operators() {
        let extremes = [f64::MAX, f64::MIN_POSITIVE, 5e-324, 1.1e-155, 3e-162];
        for base in (1..5000).map(|n| f64::from(n) / 7.0).chain(extremes) {
            assert_eq!(whole_power(base, 1), base);
            assert_eq!(whole_power(base, 2), base * base);
            assert_eq!(whole_power(base, -1), 1.0 / base);
        }
    }

    #[test]
    fn the_largest_exponents_do_not_overflow() {
        assert_eq!(whole_power(-1.0, i32::MAX), -1.0);
        assert_eq!(whole_power(f64::MAX, i32::MIN), 0.0);
        assert_eq!(whole_power(5e-324, i32::MIN), f64::INFINITY);
    }
}
