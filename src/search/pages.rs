//! Memory for a table that is probed at random, where waiting for it is most of a search's time.

use std::alloc::{Layout, handle_alloc_error};
use std::marker::PhantomData;
use std::ops::Deref;

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

/// A zeroed slice, in large pages where the system has them. It is untouched until it is used.
pub(super) struct Pages<T> {
    /// Raw, because a pointer taken from a `&[u8]` may not be written through, even atomically.
    map: MmapRaw,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// `len` items, or half as many each time that the system refuses, but no fewer than `least`.
    pub fn zeroed(len: usize, least: usize) -> Pages<T> {
        const { assert!(size_of::<T>() > 0 && align_of::<T>() <= 4096) };
        let layout = |len: usize| Layout::array::<T>(len.max(least)).expect("a table fits the address space");
        let map = std::iter::successors(Some(len), |&len| (len > least).then_some(len / 2))
            .find_map(|len| MmapMut::map_anon(layout(len).size()).ok())
            .unwrap_or_else(|| handle_alloc_error(layout(least)));
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Pages { map: map.into(), items: PhantomData }
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    #[allow(unsafe_code)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is writable, aligned to a page, lives as long as `self`, and is reached
        // only through this slice. Its pointer is the system's own, so it may write to a `T`'s atomics.
        // It began as zeros, which `zeroed` requires to be a valid `T`.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / size_of::<T>()) }
    }
}

/// Starts fetching an item from memory.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
