//! Large tables that are read at random. Most of a miss in one is spent finding its page, unless
//! the pages are huge.

/// Asks for huge pages for a list's room that is not yet used. Only Linux gives them for the asking.
pub fn prefer_huge<T>(list: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let room = list.spare_capacity_mut();
        let start = room.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            #[allow(unsafe_code)]
            // SAFETY: the range is within the list's own room, and this advice changes no byte of it.
            unsafe {
                libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = list;
}

pub fn filled<T: Clone>(item: T, count: usize) -> Vec<T> {
    let mut list = Vec::with_capacity(count);
    prefer_huge(&mut list);
    list.resize(count, item);
    list
}
