//! Choosing the kernels once for a whole search, rather than at every call.

use super::{last_flip, portable};

/// One implementation of the kernels. Holding a value shows that the processor can run it.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// Runs `work` in a function compiled for this kernel's instructions. Only code that is inlined
    /// into it gains, so the closure and what it calls are marked `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The same for a hot recursion. Arguments travel in registers, where a closure's captures
    /// would go through memory and stall the vector loads that read them back.
    fn call<A, B, C, D, E, R>(self, arguments: (A, B, C, D, E), work: impl FnOnce(A, B, C, D, E) -> R) -> R;

    fn flips(self, own: u64, other: u64, square: u32) -> u64;

    /// The same for moves that follow one another, where each waits for the last. `open` is the empty squares.
    #[inline(always)]
    fn next_flips(self, own: u64, other: u64, _open: u64, square: u32) -> u64 {
        self.flips(own, other, square)
    }

    /// How many discs `own` flips by playing `square`, when the other side holds every other square.
    #[inline(always)]
    fn last_flip_count(self, own: u64, square: u32) -> u32 {
        last_flip::count(own, square)
    }

    fn moves(self, own: u64, other: u64) -> u64;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    #[inline]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn call<A, B, C, D, E, R>(
        self,
        (a, b, c, d, e): (A, B, C, D, E),
        work: impl FnOnce(A, B, C, D, E) -> R,
    ) -> R {
        work(a, b, c, d, e)
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: u32) -> u64 {
        portable::flips(own, other, square)
    }

    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        portable::moves(own, other)
    }
}

/// AVX2, and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2<const FAST_PEXT: bool = false>(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Avx2(()))
    }

    #[inline]
    pub fn detect_with_fast_pext() -> Option<Avx2<true>> {
        static FOUND: std::sync::LazyLock<bool> =
            std::sync::LazyLock::new(|| Avx2::detect().is_some() && super::pext::is_fast());
        FOUND.then_some(Avx2(()))
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
impl<const FAST_PEXT: bool> Kernel for Avx2<FAST_PEXT> {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.call(
            ((), (), (), (), ()),
            #[inline(always)]
            |(), (), (), (), ()| work(),
        )
    }

    #[inline(always)]
    fn call<A, B, C, D, E, R>(
        self,
        (a, b, c, d, e): (A, B, C, D, E),
        work: impl FnOnce(A, B, C, D, E) -> R,
    ) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<A, B, C, D, E, R>(
            a: A,
            b: B,
            c: C,
            d: D,
            e: E,
            work: impl FnOnce(A, B, C, D, E) -> R,
        ) -> R {
            work(a, b, c, d, e)
        }
        // SAFETY: only `detect` makes an `Avx2`, after seeing each of these features.
        unsafe { with_features(a, b, c, d, e, work) }
    }

    #[inline(always)]
    fn flips(self, own: u64, other: u64, square: u32) -> u64 {
        // SAFETY: only `detect` makes an `Avx2`, after seeing AVX2.
        unsafe { super::avx2::flips(own, other, square) }
    }

    #[inline(always)]
    fn next_flips(self, own: u64, other: u64, open: u64, square: u32) -> u64 {
        match FAST_PEXT {
            // SAFETY: only `detect` makes an `Avx2`, after seeing BMI2.
            true => unsafe { super::pext::flips(own, open, square) },
            false => self.flips(own, other, square),
        }
    }

    #[inline(always)]
    fn last_flip_count(self, own: u64, square: u32) -> u32 {
        match FAST_PEXT {
            // SAFETY: as for `next_flips`.
            true => unsafe { super::pext::last_flip_count(own, square) },
            false => last_flip::count(own, square),
        }
    }

    #[inline(always)]
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: as for `flips`.
        unsafe { super::avx2::moves(own, other) }
    }
}

/// Evaluates an expression with a name bound to the fastest [`Kernel`] that the processor has. With
/// `or_pext` it is compiled once more, which pays only where it calls `next_flips`.
macro_rules! with_fastest_kernel {
    (or_pext, |$kernel:ident| $work:expr) => {
        'with_pext: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::rules::kernel::Avx2::detect_with_fast_pext() {
                break 'with_pext $work;
            }
            break 'with_pext $crate::rules::kernel::with_fastest_kernel!(|$kernel| $work);
        }
    };
    (|$kernel:ident| $work:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernel) = $crate::rules::kernel::Avx2::detect() {
                break 'chosen $work;
            }
            let $kernel = $crate::rules::kernel::Portable;
            break 'chosen $work;
        }
    };
}
pub(crate) use with_fastest_kernel;
