//! What the checker, the manual and the editor know of a built-in.

/// What an argument must be. `T` is the element type that one call's arguments share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accepts {
    Integer,
    /// An integer, such as `clockwise`.
    QuarterTurns,
    Truth,
    Character,
    Text,
    TextOrCharacter,
    Cell,
    /// An integer or a cell: `T`.
    IntegerOrCell,
    /// A cell that is not zero.
    Direction,
    /// `up`, `down`, `left` or `right`.
    Side,
    /// A list of cells that are not zero.
    Offsets,
    /// Such a list that holds each one's opposite, as `adjacency` needs.
    SymmetricOffsets,
    /// A value of the board's element type, a list of them, or `not` a kind.
    Kind,
    /// A kind, a layer's name, or `not` such a name.
    KindOrLayer,
    /// One of those, or a grid.
    KindOrGrid,
    /// A value of the board's element type.
    BoardValue,
    /// A list of cells.
    Cells,
    /// A cell or a list of cells. Two such arguments of one call are of one type.
    CellOrCells,
    /// A cell, a list of cells, or a list of lists of cells.
    CellsOrGroups,
    /// An integer, a character or a truth value: `T`.
    GridValue,
    /// A list of lists of such a `T`.
    GridRows,
    /// A list of `T`.
    List,
    /// A list of anything but truth values.
    Countable,
    Integers,
    Truths,
    /// A list of an ordered `T`, or two or more values of it.
    Ordered,
    /// A `T`.
    Element,
    /// A map whose keys are `T`.
    Map,
    /// A grid or a map whose values are `T`.
    GridOrMap,
    /// The name of a layer.
    Layer,
    /// A record with the fields of that layer, or a list of them.
    NewPieces,
    /// A piece or a list of pieces.
    Pieces,
    /// An integer, a truth value, a character or a cell, or a list of them; or, standing
    /// alone, a grid or a list of such lists.
    Printable,
    /// A list that can be printed.
    Joinable,
    /// The name of a `def` of two cells that gives a truth value and is no action.
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Required,
    Optional,
    /// Optional, and given as `name: value`.
    Labelled,
    /// Any number of arguments. It is the last parameter in its row.
    Rest,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub accepts: Accepts,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Integer,
    Truth,
    Text,
    Cell,
    Cells,
    /// A list of lists of cells.
    Groups,
    /// A list of records: `cell`, then `steps`.
    Distances,
    /// A grid of integers.
    Steps,
    /// `T`.
    Element,
    /// A list of `T`.
    List,
    /// A list of lists of `T`.
    Lists,
    /// A grid of `T`.
    Grid,
    /// A map whose values are `T`.
    Map,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It depends on its arguments alone.
    Pure,
    ReadsBoard,
    /// It draws by chance, so only `generate` may use it.
    Draws,
    ChangesBoard,
    /// It changes the board and leaves `empty` behind, so that kind must be declared.
    LeavesEmpty,
    ChangesPieces,
    Prints,
    /// It may refuse the input.
    Requires,
}

impl Effect {
    pub fn is_action(self) -> bool {
        !matches!(self, Self::Pure | Self::ReadsBoard | Self::Draws)
    }

    pub fn changes_board(self) -> bool {
        matches!(self, Self::ChangesBoard | Self::LeavesEmpty)
    }
}

#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub gives: Gives,
    pub effect: Effect,
    /// Its line of the manual.
    pub manual: &'static str,
}

impl Signature {
    /// How a call looks: `ray(cell, direction, through:, limit:)`, with `?` on what is optional.
    pub fn usage(&self) -> String {
        let mut parameters = self.parameters.to_vec();
        parameters.sort_by_key(|parameter| parameter.passing == Passing::Labelled);
        let shown = parameters.iter().map(|Parameter { name, passing, .. }| match passing {
            Passing::Required => (*name).to_owned(),
            Passing::Optional => format!("{name}?"),
            Passing::Labelled => format!("{name}:"),
            Passing::Rest => format!("{name}…"),
        });
        format!("{}({})", self.name, shown.collect::<Vec<_>>().join(", "))
    }
}
