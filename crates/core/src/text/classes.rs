//! The kinds of a text's bytes as bit masks, so that words can be found 64 bytes at a time.

use wide::u8x16;

/// 64 bytes of text; bit 0 is the first. Bytes past the end count as space.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub lower: u64,
    pub upper: u64,
    pub digit: u64,
    /// `@` and `$`, which stand for letters in leet.
    pub leet_mark: u64,
    /// `+`, `/`, `-` and `_`.
    pub base64_mark: u64,
    space: u64,
    /// Not the first byte of a character.
    continuation: u64,
    /// The first byte of a letter of an alphabet such as Greek, Cyrillic or Arabic.
    alphabetic: u64,
}

impl Block {
    pub fn all(text: &str) -> Vec<Block> {
        let (whole, rest) = text.as_bytes().as_chunks::<64>();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        whole.iter().chain([&last]).map(Block::of).collect()
    }

    fn of(bytes: &[u8; 64]) -> Block {
        let mut block = Block::default();
        for (lane, shift) in bytes.as_chunks::<16>().0.iter().zip([0, 16, 32, 48]) {
            let lane = u8x16::from_array(*lane);
            let is = |byte: u8| lane.simd_eq(u8x16::splat(byte));
            let within = |first: u8, last: u8| {
                (lane - u8x16::splat(first))
                    .saturating_sub(u8x16::splat(last - first))
                    .simd_eq(u8x16::splat(0))
            };
            let bits = |mask: u8x16| u64::from(mask.to_bitmask()) << shift;
            block.lower |= bits(within(b'a', b'z'));
            block.upper |= bits(within(b'A', b'Z'));
            block.digit |= bits(within(b'0', b'9'));
            block.leet_mark |= bits(is(b'@') | is(b'$'));
            block.base64_mark |= bits(is(b'+') | is(b'/') | is(b'-') | is(b'_'));
            block.space |= bits(within(0, b' '));
            block.continuation |= bits(within(0x80, 0xBF));
            block.alphabetic |= bits(within(0xCE, 0xDF));
        }
        block
    }

    pub fn letter(&self) -> u64 {
        self.lower | self.upper
    }

    fn mark(&self) -> u64 {
        !(self.alphanumeric() | self.space | self.continuation | self.alphabetic)
    }

    pub fn alphanumeric(&self) -> u64 {
        self.letter() | self.digit
    }
}

/// A block with its neighbours, to ask what stands a few bytes before or after each byte.
pub(super) struct Window<'a> {
    previous: &'a Block,
    pub block: &'a Block,
    next: &'a Block,
}

impl Window<'_> {
    pub fn before(&self, distance: u32, kind: impl Fn(&Block) -> u64) -> u64 {
        kind(self.block) << distance | kind(self.previous) >> (64 - distance)
    }

    pub fn after(&self, distance: u32, kind: impl Fn(&Block) -> u64) -> u64 {
        kind(self.block) >> distance | kind(self.next) << (64 - distance)
    }

    /// Where words begin, also in camel case, and every mark or character of another script. Of a ruler
    /// such as `-----`, only the ends count.
    pub fn starts(&self) -> u64 {
        let block = self.block;
        let marks = block.mark()
            & !(1..=12).fold(self.before(1, Block::mark), |all, at| all & self.after(at, Block::mark));
        let humps = block.upper & self.before(1, |block| block.lower | block.digit);
        let latin = block.alphanumeric() & !self.before(1, Block::alphanumeric);
        marks | humps | latin | block.alphabetic & !self.before(2, |block| block.alphabetic)
    }
}

/// Calls `found` with the place of each bit that `select` sets, in the blocks of `range`.
pub(super) fn find(
    blocks: &[Block],
    range: std::ops::Range<usize>,
    select: impl Fn(&Window) -> u64,
    mut found: impl FnMut(usize),
) {
    let none = Block { space: u64::MAX, ..Block::default() };
    for index in range.start / 64..range.end.div_ceil(64) {
        let neighbour = |index: usize| blocks.get(index).unwrap_or(&none);
        let window = Window {
            previous: neighbour(index.wrapping_sub(1)),
            block: &blocks[index],
            next: neighbour(index + 1),
        };
        let base = 64 * index;
        let inside =
            u64::MAX << range.start.saturating_sub(base) & u64::MAX >> (base + 64).saturating_sub(range.end);
        let mut bits = select(&window) & inside;
        while bits != 0 {
            found(base + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}
