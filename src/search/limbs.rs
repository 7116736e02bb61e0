//! Large counts as runs of 64-bit words, called limbs, with the lowest first. A table
//! holds millions of them, so they have no allocations of their own.

use num_bigint::BigUint;

/// Adds a number to a sum that has at least as many limbs, and room for the result.
#[inline(always)]
pub fn add(sum: &mut [u64], number: &[u64]) {
    let (low, high) = sum.split_at_mut(number.len());
    let mut carry = false;
    // In a block of fixed length, the carry stays in the processor's flag.
    let (blocks, last_limbs) = low.as_chunks_mut::<8>();
    let (added_blocks, last_added) = number.as_chunks::<8>();
    for (block, added) in blocks.iter_mut().zip(added_blocks) {
        let mut own = *block;
        for (limb, &added) in own.iter_mut().zip(added) {
            (*limb, carry) = limb.carrying_add(added, carry);
        }
        *block = own;
    }
    for (limb, &added) in last_limbs.iter_mut().zip(last_added) {
        (*limb, carry) = limb.carrying_add(added, carry);
    }
    if carry {
        carry_into(high, 1);
    }
}

/// Adds the product of two numbers to a sum that has room for the result.
pub fn add_product(sum: &mut [u64], number: &[u64], factor: &[u64]) {
    for (shift, &digit) in factor.iter().enumerate().take(sum.len()) {
        let length = number.len().min(sum.len() - shift);
        let (low, high) = sum[shift..].split_at_mut(length);
        let mut carry = 0;
        for (limb, &own) in low.iter_mut().zip(number) {
            (*limb, carry) = own.carrying_mul_add(digit, *limb, carry);
        }
        carry_into(high, carry);
    }
}

fn carry_into(limbs: &mut [u64], mut carry: u64) {
    for limb in limbs {
        let overflows;
        (*limb, overflows) = limb.overflowing_add(carry);
        carry = overflows.into();
    }
    debug_assert_eq!(carry, 0, "a count has outgrown its limbs");
}

/// The number of bits up to the highest that is set.
pub fn bits(number: &[u64]) -> usize {
    let highest = number.iter().rposition(|&limb| limb != 0);
    highest.map_or(0, |limb| {
        64 * (limb + 1) - number[limb].leading_zeros() as usize
    })
}

pub fn to_count(number: &[u64]) -> BigUint {
    let halves = number.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]);
    BigUint::new(halves.collect())
}
