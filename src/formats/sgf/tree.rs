//! An SGF game as it is written. Its first variation comes first, but must run after the others.

use std::ops::Range;

use crate::formats::properties::{Item, Properties, Property, key};
use crate::language::{RawFault, RecordFlaw};
use crate::text::Span;

/// A property, and the two letters that say what it is.
pub(super) type Keyed<'a> = ([u8; 2], Property<'a>);

/// The properties between one `(` and the next bracket, and the variations that follow them.
pub(super) struct Sequence {
    pub bracket: Span,
    properties: Range<usize>,
    pub variations: Vec<usize>,
}

pub(super) struct Tree<'a> {
    properties: Vec<Keyed<'a>>,
    pub sequences: Vec<Sequence>,
    /// How many properties stand before the first move or variation, or in that move's node.
    opening: usize,
}

pub(super) fn is_move(&(key, _): &Keyed) -> bool {
    matches!(&key, b"B " | b"W ")
}

impl<'a> Tree<'a> {
    /// A problem of a collection also has the properties of that collection's `root`.
    pub fn parse(root: Option<&'a str>, text: &'a str) -> Result<Tree<'a>, RawFault> {
        let mut tree = Tree { properties: Vec::with_capacity(80), sequences: Vec::new(), opening: 0 };
        let mut open = Vec::<usize>::new();
        let mut scanner = Properties::new(text);
        while let Some(item) = scanner.next()? {
            match item {
                Item::Open(bracket) => {
                    let index = tree.sequences.len();
                    let at = tree.properties.len();
                    if let Some(&parent) = open.last() {
                        tree.sequences[parent].variations.push(index);
                    }
                    open.push(index);
                    tree.sequences.push(Sequence { bracket, properties: at..at, variations: Vec::new() });
                }
                Item::Close => drop(open.pop()),
                Item::Property(property) => {
                    let sequence = &mut tree.sequences[open[open.len() - 1]];
                    if !sequence.variations.is_empty() {
                        return Err(RecordFlaw::AfterVariations.at(property.span));
                    }
                    sequence.properties.end += 1;
                    tree.properties.push((key(property.name), property));
                }
            }
        }
        if let Some(root) = root {
            tree.inherit(root)?;
        }
        let first = tree.properties_of(0);
        let last_node =
            first.iter().find(|keyed| is_move(keyed)).map_or(u32::MAX, |(_, property)| property.node);
        tree.opening = first.partition_point(|(_, property)| property.node <= last_node);
        Ok(tree)
    }

    /// Puts the properties of another game's root before its own. They are not in its text, so they are said to
    /// stand at its first bracket.
    fn inherit(&mut self, root: &'a str) -> Result<(), RawFault> {
        let span = Span::new(0, 1);
        let root = Tree::parse(None, root).map_err(|fault| RawFault { span, ..fault })?;
        let is_overridden =
            |key: &[u8; 2]| !matches!(key, b"AB" | b"AW" | b"AE" | b"C ") && self.find(key).is_some();
        let kept = root.properties.into_iter().filter(|(key, _)| !is_overridden(key));
        let inherited: Vec<Keyed> =
            kept.map(|(key, property)| (key, Property { span, node: 0, ..property })).collect();
        for (index, sequence) in self.sequences.iter_mut().enumerate() {
            sequence.properties.start += if index == 0 { 0 } else { inherited.len() };
            sequence.properties.end += inherited.len();
        }
        self.properties.splice(..0, inherited);
        Ok(())
    }

    pub fn properties_of(&self, sequence: usize) -> &[Keyed<'a>] {
        &self.properties[self.sequences[sequence].properties.clone()]
    }

    /// Where pieces may be set up.
    pub fn opening(&self) -> &[Keyed<'a>] {
        &self.properties[..self.opening]
    }

    pub fn is_in_opening(&self, property: &Property) -> bool {
        self.opening().last().is_some_and(|(_, last)| property.span.start <= last.span.start)
    }

    /// The properties of a sequence, and then of each first variation.
    pub fn line_from(&self, sequence: usize) -> impl Iterator<Item = &Keyed<'a>> {
        let sequences =
            std::iter::successors(Some(sequence), |&at| self.sequences[at].variations.first().copied());
        sequences.flat_map(|at| self.properties_of(at))
    }

    /// The first such property of the main line.
    pub fn find(&self, wanted: &[u8; 2]) -> Option<&Property<'a>> {
        self.line_from(0).find(|(key, _)| key == wanted).map(|(_, property)| property)
    }
}
