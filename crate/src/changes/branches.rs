//! Which of a union's old branches each new one continues, and how to say that a type has changed.

use crate::schema::{Kind, Node, NodeId, Schema, Use};
use crate::text::{list, shorten};
use hashbrown::{HashMap, HashSet};

/// A type that is no union counts as a union of one.
pub struct Branches<'a> {
    schemas: [&'a Schema; 2],
    types: [Use; 2],
    old: Vec<Use>,
    new: Vec<Use>,
    /// For each new branch, the position of the old one.
    partners: Vec<Option<usize>>,
}

/// Whether two named types of one kind have enough in common for their insides to be worth comparing.
pub fn resemble(old: &Node, new: &Node) -> bool {
    let (shared, sizes) = match (&old.kind, &new.kind) {
        (Kind::Record(old), Kind::Record(new)) => (
            new.fields.iter().filter(|field| old.position(&field.name).is_some()).count(),
            [old.fields.len(), new.fields.len()],
        ),
        (Kind::Enum(old), Kind::Enum(new)) => (
            new.symbols.iter().filter(|symbol| old.position(symbol).is_some()).count(),
            [old.symbols.len(), new.symbols.len()],
        ),
        _ => return true,
    };
    2 * shared >= sizes[0].max(sizes[1])
        || old.named().zip(new.named()).is_some_and(|(old, new)| old.is_related_to(new))
}

/// What a branch can be known by, from the surest. An alias stands where the other side has the name.
fn clues(node: &Node, round: usize, is_new: bool) -> Vec<&str> {
    match (round, node.named()) {
        (0, _) => vec![node.tag()],
        (1 | 2, Some(named)) if is_new == (round == 1) => named.aliases.iter().map(|it| it.full()).collect(),
        (1 | 2, Some(named)) => vec![named.name.full()],
        (_, Some(named)) => vec![named.name.short()],
        _ => Vec::new(),
    }
}

/// Unlike a label, it lists every branch.
pub fn spelt(schema: &Schema, id: NodeId) -> String {
    let Kind::Union(union) = &schema.node(id).kind else { return schema.label(id) };
    let mut labels: Vec<String> = union.branches.iter().map(|of| schema.label(of.node)).collect();
    if labels.len() > 1 && labels.iter().collect::<HashSet<_>>().len() < labels.len() {
        labels = union.branches.iter().map(|of| schema.node(of.node).tag().to_owned()).collect();
    }
    format!("[{}]", labels.join(", "))
}

impl<'a> Branches<'a> {
    pub fn new(schemas @ [before, after]: [&'a Schema; 2], types: [Use; 2]) -> Self {
        let (old, new) = (before.branches(&types[0]).to_vec(), after.branches(&types[1]).to_vec());
        let is_unmoved = |(index, of): (usize, &Use)| {
            old.get(index)
                .filter(|old| before.node(old.node).tag() == after.node(of.node).tag())
                .map(|_| index)
        };
        let partners = new.iter().enumerate().map(is_unmoved).collect();
        let mut branches = Self { schemas, types, old, new, partners };
        if branches.partners.contains(&None) {
            (0..4).for_each(|round| branches.pair_by_name(round));
            let is_value = |schema: &Schema, of: Use| !schema.node(of.node).is_null();
            let (mut lost, mut gained) = (branches.lost(), branches.gained());
            lost.retain(|&index| is_value(before, branches.old[index]));
            gained.retain(|&index| is_value(after, branches.new[index]));
            if let ([lost], [gained]) = (&lost[..], &gained[..]) {
                branches.partners[*gained] = Some(*lost);
            }
        }
        branches
    }

    fn pair_by_name(&mut self, round: usize) {
        let [before, after] = self.schemas;
        let mut free = HashMap::new();
        for index in self.lost().into_iter().rev() {
            free.extend(
                clues(before.node(self.old[index].node), round, false).into_iter().map(|it| (it, index)),
            );
        }
        let mut is_taken = vec![false; self.old.len()];
        for index in self.gained() {
            let found = clues(after.node(self.new[index].node), round, true).into_iter();
            self.partners[index] = found
                .filter_map(|clue| free.get(clue).copied())
                .find(|&old| !std::mem::replace(&mut is_taken[old], true));
        }
    }

    /// The new branches that continue no old one of their kind.
    pub fn fresh(&self) -> impl Iterator<Item = Use> {
        let [before, after] = self.schemas;
        let is_fresh = move |(partner, new): &(&Option<usize>, &Use)| {
            partner
                .is_none_or(|old| !before.node(self.old[old].node).kind.same_as(&after.node(new.node).kind))
        };
        self.partners.iter().zip(&self.new).filter(is_fresh).map(|(_, new)| *new)
    }

    fn gained(&self) -> Vec<usize> {
        (0..self.new.len()).filter(|&index| self.partners[index].is_none()).collect()
    }

    fn lost(&self) -> Vec<usize> {
        let mut is_kept = vec![false; self.old.len()];
        self.partners.iter().flatten().for_each(|&index| is_kept[index] = true);
        (0..self.old.len()).filter(|&index| !is_kept[index]).collect()
    }

    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = [Use; 2]> {
        self.partners.iter().zip(&self.new).filter_map(|(old, new)| Some([self.old[(*old)?], *new]))
    }

    /// What differs inside an array, a map or a named type is a change of its own.
    pub fn is_alike(&self, [old, new]: [Use; 2]) -> bool {
        let [before, after] = self.schemas;
        let (was, is) = (before.node(old.node), after.node(new.node));
        was.kind.same_as(&is.kind)
            && if was.named().is_some() {
                before.becomes(old.node, after, new.node)
            } else {
                was.logical == is.logical
            }
    }

    fn are_unions(&self) -> [bool; 2] {
        [0, 1].map(|side| self.schemas[side].node(self.types[side].node).is_union())
    }

    pub fn is_retyped(&self) -> bool {
        self.are_unions()[0] != self.are_unions()[1]
            || self.old.len() != self.new.len()
            || self.partners.iter().enumerate().any(|(index, partner)| *partner != Some(index))
            || !self.pairs().all(|pair| self.is_alike(pair))
    }

    /// The old type and the new one, with their kinds and full names if they would otherwise read the same.
    pub fn labels(&self) -> [String; 2] {
        let labels = [0, 1].map(|side| spelt(self.schemas[side], self.types[side].node));
        if labels[0] != labels[1] {
            return labels;
        }
        [(0, &self.old), (1, &self.new)].map(|(side, branches)| {
            let described = branches.iter().map(|of| {
                let node = self.schemas[side].node(of.node);
                match (node.named(), node.logical) {
                    (Some(named), _) => format!("{} {}", node.kind.name(), named.name.full()),
                    (_, Some(logical)) => format!("{} {}", node.kind.name(), logical.label()),
                    _ => self.schemas[side].label(of.node),
                }
            });
            let all = described.collect::<Vec<_>>().join(", ");
            if self.are_unions()[side] { format!("[{all}]") } else { all }
        })
    }

    /// A long union is described by what it gains and loses.
    pub fn describe(&self, [before, after]: &[String; 2]) -> String {
        let [old, new] = [0, 1].map(|side| self.schemas[side].node(self.types[side].node));
        let is_other = old.named().zip(new.named()).is_some_and(|(old, new)| !old.is_related_to(new));
        if self.types[1] == self.schemas[1].root && is_other && old.kind.same_as(&new.kind) {
            return format!("is renamed from `{}`, with no alias", shorten(before, 80));
        }
        if self.are_unions() != [true; 2] || before.len().max(after.len()) <= 50 {
            return format!("changes from `{}` to `{}`", shorten(before, 80), shorten(after, 80));
        }
        let replaced = self.pairs().filter(|&pair| !self.is_alike(pair));
        let (mut lost, mut gained): (Vec<Use>, Vec<Use>) = replaced.map(|[old, new]| (old, new)).unzip();
        lost.extend(self.lost().into_iter().map(|index| self.old[index]));
        gained.extend(self.gained().into_iter().map(|index| self.new[index]));
        let [lost, gained] = [(0, lost), (1, gained)].map(|(side, types)| {
            types.iter().map(|of| self.schemas[side].label(of.node)).collect::<Vec<_>>()
        });
        gains_and_losses(["branch", "branches"], &gained, &lost)
    }
}

/// For a list that differs: "gains the symbols `A` and `B`, and loses the symbol `C`".
pub fn gains_and_losses([one, several]: [&str; 2], gained: &[String], lost: &[String]) -> String {
    let clause = |verb: &str, items: &[String]| {
        let noun = if items.len() == 1 { one } else { several };
        (!items.is_empty())
            .then(|| format!("{verb} the {noun} {}", list(items.iter().map(String::as_str), "and")))
    };
    let clauses: Vec<String> =
        [clause("gains", gained), clause("loses", lost)].into_iter().flatten().collect();
    if clauses.is_empty() { format!("has its {several} in another order") } else { clauses.join(", and ") }
}
