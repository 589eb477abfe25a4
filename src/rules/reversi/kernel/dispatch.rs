//! Choosing the kernels once for a whole search, rather than at every call.

use super::portable;

/// One implementation of the kernels. Holding a value shows that the processor can run it.
pub(crate) trait Kernel: Copy + Send + Sync {
    /// Runs `work` in a function compiled for this kernel's instructions. Only code that is inlined
    /// into it gains, so the closure and what it calls are marked `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The same for a hot recursion. Arguments travel in registers, where a closure's captures
    /// would go through memory and stall the vector loads that read them back.
    fn call<A, B, C, D, E, R>(self, arguments: (A, B, C, D, E), work: impl FnOnce(A, B, C, D, E) -> R) -> R;

    fn flips(self, own: u64, other: u64, square: u32) -> u64;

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
pub(crate) struct Avx2(());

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
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
impl Kernel for Avx2 {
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
    fn moves(self, own: u64, other: u64) -> u64 {
        // SAFETY: as for `flips`.
        unsafe { super::avx2::moves(own, other) }
    }
}

/// Evaluates an expression with a name bound to the fastest [`Kernel`] that the processor has.
macro_rules! with_fastest_kernel {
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
