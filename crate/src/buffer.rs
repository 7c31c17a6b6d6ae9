//! Appends short runs of bytes quickly. In WebAssembly a copy of unknown length is a call out of the
//! module, which costs more than the copy; one of fixed length is a single store.

#[inline(always)]
fn append_overlapping<const N: usize>(out: &mut Vec<u8>, bytes: &[u8]) {
    if let (Some(first), Some(last)) = (bytes.first_chunk::<N>(), bytes.last_chunk::<N>()) {
        let last_start = out.len() + bytes.len() - N;
        out.extend_from_slice(first);
        out.truncate(last_start);
        out.extend_from_slice(last);
    }
}

#[inline]
pub fn append(out: &mut Vec<u8>, bytes: &[u8]) {
    match bytes.len() {
        0 => {}
        1 => out.push(bytes[0]),
        2..4 => append_overlapping::<2>(out, bytes),
        4..8 => append_overlapping::<4>(out, bytes),
        8..16 => append_overlapping::<8>(out, bytes),
        16..=32 => append_overlapping::<16>(out, bytes),
        _ => out.extend_from_slice(bytes),
    }
}

/// Appends the first `length` bytes of `source`, and is quickest when more follow them.
#[cfg_attr(feature = "full", inline(always))]
pub fn append_prefix(out: &mut Vec<u8>, source: &[u8], length: usize) {
    match source.first_chunk::<32>() {
        Some(chunk) if length <= 32 => {
            let end = out.len() + length;
            out.extend_from_slice(chunk);
            out.truncate(end);
        }
        _ => append(out, &source[..length]),
    }
}

/// Rearranges the tail of `out` that begins at `start` into the order of `parts`, which are ranges of it.
pub fn reorder(
    out: &mut Vec<u8>,
    scratch: &mut Vec<u8>,
    start: usize,
    parts: impl Iterator<Item = (u32, u32)>,
) {
    scratch.clear();
    scratch.extend_from_slice(&out[start..]);
    scratch.extend_from_slice(&[0; 32]);
    out.truncate(start);
    for (from, to) in parts {
        append_prefix(out, &scratch[from as usize - start..], (to - from) as usize);
    }
}
