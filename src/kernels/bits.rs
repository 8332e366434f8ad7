//! Bit instructions, chosen at run time, and what stands in for them elsewhere.

/// Which instructions the kernels may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Instructions {
    /// The best that the processor has.
    #[default]
    Detected,
    Portable,
}

impl Instructions {
    /// Runs a job that is compiled once for each set of instructions. The closure, and all that is hot
    /// under it, must be `#[inline(always)]`, or they are compiled for the baseline alone.
    #[inline(always)]
    pub fn run<T>(self, job: impl FnOnce(Bits) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Detected && *x86::IS_MODERN {
            // SAFETY: the processor has the features that it is compiled for.
            return unsafe { x86::run(job) };
        }
        job(Bits { has_pext: false })
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    pub use std::arch::x86_64::{__cpuid, _MM_HINT_T0, _mm_prefetch, _pdep_u64, _pext_u64};
    use std::sync::LazyLock;

    pub static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
            && !has_slow_pext()
    });

    /// Before Zen 3, AMD's `pext` and `pdep` take hundreds of cycles.
    fn has_slow_pext() -> bool {
        let (vendor, version) = (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax);
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<T>(job: impl FnOnce(super::Bits) -> T) -> T {
        job(super::Bits { has_pext: true })
    }
}

/// Gathers and scatters the bits under a mask. It is a constant in each copy of a job, so the other
/// way compiles away.
#[derive(Clone, Copy)]
pub struct Bits {
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_pext: bool,
}

impl Bits {
    #[inline(always)]
    pub fn extract(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_pext {
            // SAFETY: only `x86::run` sets that, and it runs only with BMI2.
            return unsafe { x86::_pext_u64(word, mask) };
        }
        join_runs(mask, |run, gap| (word & run) >> gap)
    }

    #[inline(always)]
    pub fn deposit(self, word: u64, mask: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_pext {
            // SAFETY: only `x86::run` sets that, and it runs only with BMI2.
            return unsafe { x86::_pdep_u64(word, mask) };
        }
        join_runs(mask, |run, gap| (word << gap) & run)
    }
}

/// Joins what `each` makes of each run of ones in a mask, given the number of zeros below it.
#[inline(always)]
fn join_runs(mut mask: u64, each: impl Fn(u64, u32) -> u64) -> u64 {
    let (mut joined, mut ones_below) = (0, 0);
    while mask != 0 {
        let start = mask.trailing_zeros();
        let carried = mask.wrapping_add(mask & mask.wrapping_neg());
        joined |= each(mask & !carried, start - ones_below);
        ones_below += carried.trailing_zeros() - start;
        mask &= carried;
    }
    joined
}

/// The lowest bit of each byte.
pub const FIRST_BITS: u64 = 0x0101_0101_0101_0101;

/// The lowest `count` bits, for a count up to 64.
pub fn low_bits(count: usize) -> u64 {
    ((1_u128 << count) - 1) as u64
}

/// The positions of a word's ones, lowest first.
#[inline(always)]
pub fn each_bit(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Starts loading an item that will soon be read, so that several such waits overlap.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _place = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch touches nothing, whatever the address.
    unsafe {
        x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(_place.cast());
    }
}

/// One round of a transpose: between words `STEP` apart, swaps the blocks of `SHIFT` bits that lie
/// off the diagonal.
#[inline(always)]
fn swap_blocks<const STEP: usize, const SHIFT: usize>(words: &mut [u64]) {
    let mask = u64::MAX / ((1 << SHIFT) + 1);
    for pair in words.chunks_exact_mut(2 * STEP) {
        let (low, high) = pair.split_at_mut(STEP);
        for (low, high) in low.iter_mut().zip(high) {
            let moved = (*low >> SHIFT ^ *high) & mask;
            *low ^= moved << SHIFT;
            *high ^= moved;
        }
    }
}

/// Bit `j` of word `i` becomes bit `i` of word `j`.
#[inline(always)]
pub fn transpose_bits(from: &[u64; 64], words: &mut [u64; 64]) {
    for at in 0..32 {
        let (low, high) = (from[at], from[at + 32]);
        words[at] = low & 0xffff_ffff | high << 32;
        words[at + 32] = low >> 32 | high & !0xffff_ffff;
    }
    swap_blocks::<16, 16>(words);
    swap_blocks::<8, 8>(words);
    swap_blocks::<4, 4>(words);
    swap_blocks::<2, 2>(words);
    swap_blocks::<1, 1>(words);
}

/// Byte `j` of word `i` becomes byte `i` of word `j`.
#[inline(always)]
pub fn transpose_bytes(words: &mut [u64; 8]) {
    swap_blocks::<4, 32>(words);
    swap_blocks::<2, 16>(words);
    swap_blocks::<1, 8>(words);
}
