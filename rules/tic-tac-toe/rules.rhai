fn moves() { offer(place, empty()); }

fn place(cell) {
    put(cell, mark);
    if mine().has_line(line) { win("a full line"); }
}

fn stuck() { draw("the board is full"); }
