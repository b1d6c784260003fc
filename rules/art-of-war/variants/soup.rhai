fn setup() {
    for cell in BOARD {
        switch random(1, 4) {
            1 => put(cell, soldier, Blue),
            2 => put(cell, soldier, Red),
        }
    }
}

fn moves() { offer(wait); }
fn generation() { ply() }

fn judge() {
    if generation() >= max_generations { most_pieces_win("generation limit"); }
}

fn validate() {}
fn status() { "" }
