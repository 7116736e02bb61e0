//! SIMD vectors of eight 32-bit lanes, in two halves of four: as plain arrays for every
//! processor, and as AVX2.

use std::ops::{BitAnd, BitOr};

/// Operations work lane by lane, except where they say otherwise.
pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn load(words: [u32; 8]) -> Self;
    fn store(self) -> [u32; 8];
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// `self << BITS`.
    fn shl<const BITS: i32>(self) -> Self;
    /// `self >> BITS`.
    fn shr<const BITS: i32>(self) -> Self;
    /// In each half, the lanes `[a, b, c, d]` become `[b, c, a, d]`.
    fn rotated(self) -> Self;
    /// The first four lanes change places with the last four.
    fn halves_swapped(self) -> Self;
    /// Whether all eight lanes are zero.
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::load([word; 8])
    }
}

/// Implements `&` and `|` for a kind of lanes.
macro_rules! operators {
    ($lanes:ty, $and:expr, $or:expr) => {
        impl BitAnd for $lanes {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                $and(self, other)
            }
        }

        impl BitOr for $lanes {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                $or(self, other)
            }
        }
    };
}

#[derive(Clone, Copy)]
pub struct Portable([u32; 8]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|lane| {
            combine(self.0[lane], other.0[lane])
        }))
    }
}

operators!(
    Portable,
    |a: Self, b| a.zip(b, u32::bitand),
    |a: Self, b| a.zip(b, u32::bitor)
);

impl Lanes for Portable {
    #[inline(always)]
    fn load(words: [u32; 8]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn store(self) -> [u32; 8] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn shl<const BITS: i32>(self) -> Self {
        self.zip(self, |word, _| word << BITS)
    }

    #[inline(always)]
    fn shr<const BITS: i32>(self) -> Self {
        self.zip(self, |word, _| word >> BITS)
    }

    #[inline(always)]
    fn rotated(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([b, c, a, d, f, g, e, h])
    }

    #[inline(always)]
    fn halves_swapped(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([e, f, g, h, a, b, c, d])
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, u32::bitor) == 0
    }
}

#[cfg(target_arch = "x86_64")]
pub use avx2::with_avx2;

// SAFETY, for the whole module: `Avx2` is private, and reaches other code only through
// `with_avx2`, after the processor has been found to have these instructions.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64 as x86;
    use std::mem::transmute;

    use super::{BitAnd, BitOr, Kernel, Lanes};

    /// Runs the kernel with AVX2, or hands it back if this processor lacks that.
    pub fn with_avx2<K: Kernel>(kernel: K) -> Result<K::Output, K> {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn run<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx2>()
        }

        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        if is_supported {
            Ok(unsafe { run(kernel) })
        } else {
            Err(kernel)
        }
    }

    #[derive(Clone, Copy)]
    struct Avx2(x86::__m256i);

    impl Avx2 {
        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self(unsafe { x86::_mm256_and_si256(self.0, other.0) })
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(unsafe { x86::_mm256_or_si256(self.0, other.0) })
        }
    }

    operators!(Avx2, Self::and, Self::or);

    impl Lanes for Avx2 {
        #[inline(always)]
        fn load(words: [u32; 8]) -> Self {
            Self(unsafe { transmute::<[u32; 8], x86::__m256i>(words) })
        }

        #[inline(always)]
        fn store(self) -> [u32; 8] {
            unsafe { transmute(self.0) }
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(unsafe { x86::_mm256_andnot_si256(other.0, self.0) })
        }

        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            Self(unsafe { x86::_mm256_add_epi32(self.0, other.0) })
        }

        #[inline(always)]
        fn minus(self, other: Self) -> Self {
            Self(unsafe { x86::_mm256_sub_epi32(self.0, other.0) })
        }

        #[inline(always)]
        fn shl<const BITS: i32>(self) -> Self {
            Self(unsafe { x86::_mm256_slli_epi32::<BITS>(self.0) })
        }

        #[inline(always)]
        fn shr<const BITS: i32>(self) -> Self {
            Self(unsafe { x86::_mm256_srli_epi32::<BITS>(self.0) })
        }

        #[inline(always)]
        fn rotated(self) -> Self {
            Self(unsafe { x86::_mm256_shuffle_epi32::<0b11_00_10_01>(self.0) })
        }

        #[inline(always)]
        fn halves_swapped(self) -> Self {
            Self(unsafe { x86::_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0) })
        }

        #[inline(always)]
        fn is_zero(self) -> bool {
            unsafe { x86::_mm256_testz_si256(self.0, self.0) == 1 }
        }
    }
}

/// A computation that can run on any kind of lanes.
pub trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs the kernel with the fastest lanes that this processor has.
pub fn with_best_lanes<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    let kernel = match with_avx2(kernel) {
        Ok(output) => return output,
        Err(kernel) => kernel,
    };
    kernel.run::<Portable>()
}
