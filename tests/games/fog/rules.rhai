fn sight() { mine().within(4) }
fn block_sites() { in_sight() - (all(base) & in_sight()).within(2) }
fn moves() {
    if ply() < 2 { offer(make_camp, cell(5, 5).within(3).shift(NE, ply() * 21)); } else { parent_moves(); }
}
