//! Pieces, regions and attributes. A function that names no piece and no layer uses the main layer.

use super::Inline::{Empty, MovePiece, Occupied, PieceAt, Pieces, Put, Remove, Table};
use super::Owners::{Allies, Anyone, Others, Own};
use super::args::{AttributeHandle, Set};
use super::{Call, Owners};
use crate::board::{Cell, bits};
use crate::ruleset::{Kind, Region, Ruleset, Seat, Viewers};
use crate::state::{Piece, Sheet, SheetId};

impl Owners {
    /// The owners meant, where `None` owns the neutral pieces.
    pub fn of(self, rules: &Ruleset, seat: Seat) -> impl Iterator<Item = Option<Seat>> + use<> {
        let allies: Viewers = rules.allies(seat).collect();
        rules.seats().map(Some).chain([None]).filter(move |&owner| match self {
            Own => owner == Some(seat),
            Others => owner.is_some_and(|it| !allies.contains(Some(it))),
            Allies => owner.is_some() && allies.contains(owner),
            Anyone => true,
        })
    }
}

fn main_layer<'a>(c: &Call<'a>) -> &'a Sheet {
    c.model.layout.sheet(SheetId(0))
}

fn empty(c: &mut Call<'_>, sheet: &Sheet) {
    c.out.copy_from_slice(c.model.board().cells());
    sheet.covering_sets().for_each(|offset| bits::subtract(c.out, sheet.set(c.state, offset)));
}

fn any_kind(c: &mut Call<'_>, owners: Owners, seat: Seat) {
    c.out.fill(0);
    let sheet = main_layer(c);
    for offset in owners.of(&c.model.rules, seat).filter_map(|owner| sheet.owner_set(owner)) {
        bits::unite(c.out, sheet.set(c.state, offset));
    }
}

fn of_kind(c: &mut Call<'_>, owners: Owners, seat: Seat, kind: Kind) {
    c.out.fill(0);
    for owner in owners.of(&c.model.rules, seat) {
        c.model.add_cells_of(c.state, Piece { kind, owner }, c.out);
    }
}

fn of_region(c: &mut Call<'_>, owners: Owners, seat: Seat, region: &Region) {
    c.out.fill(0);
    let seats = owners.of(&c.model.rules, seat).flatten();
    seats.filter_map(|it| region.cells.get(it.index())).for_each(|cells| bits::unite(c.out, cells));
}

fn piece_at(c: &Call<'_>, sheet: &Sheet, cell: Option<Cell>) -> Option<Piece> {
    sheet.piece_at(c.state, cell?)
}

fn put_all(c: &mut Call<'_>, cells: Set<'_>, kind: Kind, seat: Seat) -> Result<(), String> {
    let piece = c.model.piece(kind, seat);
    c.model.put_all(c.state, cells, piece);
    charge_attributes(c, c.model.sheet_of(piece))
}

fn remove_all(c: &mut Call<'_>, sheet: &Sheet, cells: Set<'_>) -> Result<(), String> {
    sheet.remove_all(c.state, cells);
    charge_attributes(c, sheet)
}

fn charge_attributes(c: &mut Call<'_>, sheet: &Sheet) -> Result<(), String> {
    c.charge_sweeps(sheet.attributes.len() as u64)
}

host_functions! {
    /// The cells with no piece.
    Read [Empty] "empty"(c) -> Set { empty(c, main_layer(c)) }
    Read [Empty] "empty"(c, layer: &Sheet) -> Set { empty(c, layer) }
    /// The cells with a piece.
    Read [Occupied] "occupied"(c) -> Set { main_layer(c).occupied(c.state, c.out) }
    Read [Occupied] "occupied"(c, layer: &Sheet) -> Set { layer.occupied(c.state, c.out) }
    /// The cells with my pieces, with my pieces of one kind, or my part of a region.
    Read [Pieces(Own)] "mine"(c) -> Set { any_kind(c, Own, c.me) }
    Read [Pieces(Own)] "mine"(c, piece: Kind) -> Set { of_kind(c, Own, c.me, piece) }
    Pure "mine"(c, region: &Region) -> Set { of_region(c, Own, c.me, region) }
    /// As `mine`, for my whole team.
    Read [Pieces(Allies)] "ours"(c) -> Set { any_kind(c, Allies, c.me) }
    Read [Pieces(Allies)] "ours"(c, piece: Kind) -> Set { of_kind(c, Allies, c.me, piece) }
    /// As `mine`, for all the other players together, but not for teammates.
    Read [Pieces(Others)] "theirs"(c) -> Set { any_kind(c, Others, c.me) }
    Read [Pieces(Others)] "theirs"(c, piece: Kind) -> Set { of_kind(c, Others, c.me, piece) }
    Pure "theirs"(c, region: &Region) -> Set { of_region(c, Others, c.me, region) }
    /// As `mine`, for any seat.
    Read [Pieces(Own)] "owned"(c, seat: Seat) -> Set { any_kind(c, Own, seat) }
    Read [Pieces(Own)] "owned"(c, seat: Seat, piece: Kind) -> Set { of_kind(c, Own, seat, piece) }
    Pure [Table] "owned"(c, seat: Seat, region: &Region) -> Set { of_region(c, Own, seat, region) }
    /// As `theirs`, for any seat.
    Read [Pieces(Others)] "others"(c, seat: Seat) -> Set { any_kind(c, Others, seat) }
    Read [Pieces(Others)] "others"(c, seat: Seat, piece: Kind) -> Set { of_kind(c, Others, seat, piece) }
    Pure [Table] "others"(c, seat: Seat, region: &Region) -> Set { of_region(c, Others, seat, region) }
    /// The cells with a kind of piece, whoever owns it, or all parts of a region.
    Read [Pieces(Anyone)] "all"(c, piece: Kind) -> Set { of_kind(c, Anyone, c.me, piece) }
    Pure "all"(c, region: &Region) -> Set { of_region(c, Anyone, c.me, region) }
    /// The kind of piece on a cell, or `NOTHING`.
    Read [PieceAt] "piece_at"(c, cell: Option<Cell>) -> Option<Kind> { piece_at(c, main_layer(c), cell).map(|it| it.kind) }
    Read [PieceAt] "piece_at"(c, cell: Option<Cell>, layer: &Sheet) -> Option<Kind> { piece_at(c, layer, cell).map(|it| it.kind) }
    /// The seat whose piece is on a cell, or `NOBODY`.
    Read [PieceAt] "owner_at"(c, cell: Option<Cell>) -> Option<Seat> { piece_at(c, main_layer(c), cell).and_then(|it| it.owner) }
    Read [PieceAt] "owner_at"(c, cell: Option<Cell>, layer: &Sheet) -> Option<Seat> { piece_at(c, layer, cell).and_then(|it| it.owner) }

    /// Puts a new piece of mine, or of a seat's, in place of what its layer held there.
    Write [Put] "put"(c, cell: Cell, piece: Kind) -> () { c.model.put(c.state, cell, c.model.piece(piece, c.me)) }
    Write [Put] "put"(c, cell: Cell, piece: Kind, seat: Seat) -> () { c.model.put(c.state, cell, c.model.piece(piece, seat)) }
    Write [Put] "put"(c, cells: Set, piece: Kind) -> () { put_all(c, cells, piece, c.me)? }
    Write [Put] "put"(c, cells: Set, piece: Kind, seat: Seat) -> () { put_all(c, cells, piece, seat)? }
    /// Takes pieces off the board.
    Write [Remove] "remove"(c, cell: Cell) -> () { main_layer(c).remove(c.state, cell) }
    Write [Remove] "remove"(c, cell: Cell, layer: &Sheet) -> () { layer.remove(c.state, cell) }
    Write [Remove] "remove"(c, cells: Set) -> () { remove_all(c, main_layer(c), cells)? }
    Write [Remove] "remove"(c, cells: Set, layer: &Sheet) -> () { remove_all(c, layer, cells)? }
    /// Moves a piece with its attributes. `to` loses what stood there, even if `from` is empty.
    Write [MovePiece] "move_piece"(c, from: Cell, to: Cell) -> () { main_layer(c).carry(c.state, from, to) }
    Write [MovePiece] "move_piece"(c, from: Cell, to: Cell, layer: &Sheet) -> () { layer.carry(c.state, from, to) }

    /// Another player's copy of a layer, or of an attribute on it. The bare name means mine.
    Pure "of"(c, layer: &Sheet, seat: Seat) -> SheetId { c.model.layout.sheet_id(layer.layer, Some(seat)) }
    Pure "of"(c, attribute: AttributeHandle, seat: Seat) -> AttributeHandle {
        let layer = c.model.rules.attributes[attribute.attribute].layer;
        AttributeHandle { sheet: c.model.layout.sheet_id(layer, Some(seat)), ..attribute }
    }
}
