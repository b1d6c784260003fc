const KINDS = [pawn, silver, gold, bishop, rook, tokin, promoted_silver, horse, dragon];
const WORTHS = [100, 400, 480, 520, 650, 480, 480, 800, 950];

fn evaluate() { strength(me) - strength(opponent) }

fn strength(seat) {
    let reach = attacks(seat, owned(seat));
    let score = 6 * reach.count() + 25 * (reach & others(seat, king).neighbours()).count();
    for (kind, place) in KINDS { score += WORTHS[place] * (owned(seat, kind).count() + hand.of(seat).count(kind)); }
    score
}
