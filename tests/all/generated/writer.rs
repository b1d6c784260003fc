//! Writes random, well-typed scripts that stay inside the compiled subset.

use rulesmith::state::Chance;

/// Each type has a letter, and a list of templates in which `$x` stands for an expression of type
/// x, `@x` for a variable of it, `$;` for some statements, and `~` for a place to break the line.
/// The first few templates of each type have no parts that could nest.
#[rustfmt::skip]
const TYPES: [(char, usize, &[&str]); 18] = [
    ('i', 12, &[
        "0", "1", "2", "3", "-1", "-2", "7", "@i", "@i", "game.total", "ply()", "COLUMNS",
        "($i ~+ $i)", "($i ~- $i)", "($i * ~$i)", "($i ~/ $i)", "($i % $i)", "($i / 3)", "($i % 5)", "(-($i))",
        "($i & $i)", "($i | $i)", "($i ^ $i)", "($i << $i)", "($i >> $i)", "($i ** ($i % 4))", "($x + $i)",
        "($i * $x)", "($x / $i)", "($x % $i)", "abs($x)", "(-($x))", "($i << $x)", "($i >> $x)", "abs($i)", "min($i, ~$i)", "max(@i, $i)", "sign($i)",
        "$s.count()", "$s~.count()", "@a.len()", "$a.len", "$a[~$i]", "@a[$i % 2]", "@a[-1]", "list[$i]", "GRID[$i % 2][$i % 2]",
        "gold[$p]", "$c.file()", "rank($c)", "distance($c, $c)", "$c.index()", "$p.number()",
        "(if $b { $i } else { $i })", "({ $; $i })", "({ @i += $i; @i })", "({ @a.push($i); $i })", "add(@i, ~$i)", "early($i, $s)", "sum_of($a)", "fib($i % 6)",
        "(switch $i { 0 => $i, 1 | 2 if $b => $i, 3..6 => $i, _ => $i })", "(switch $t { \"x\" => $i, _ => $i })",
        "$w.index_of($t)", "index_of(@w, $t)", "$a.index_of($i)", "TRACK.index_of($i)", "TRACK.index_of($x)", "(TRACK[$i % 6] * $x)", "(($i % 7) * $x)", "(($i / 2) + $x)", "@w.len()", "(loop { $; break $i; })", "!random(0, 5)", "!random($i, $i)", "!bump($i)", "!bump($i)", "?health[$c]", "?health.total($s)",
        "$u.len()", "p0[$i % 2][1]", "p0[-1][-2]", "(g0.extra ?? $i)", "shifted.call($i)", "$a.count(is_large)", "$u[1].to_int()",
        "$f.to_int()", "$n.to_int()", "$r.inner.count", "$e.inner[\"count\"]", "q0.len()", "q0.count(|it| it.at in @s)", "WORTH.values().sum()", "WORTH.len()", "($f * 10).round().to_int()", "$m.attack", "$m[\"attack\"]", "$m.steps[$i % 2]", "($o ?? $i)", "($o ?? $o ?? $i)", "($o + $i)", "list[$o]", "$a.sum()",
        "$a.sum(|n| n % 9 + @i % 9)", "$s.sum(|c| c.file())", "$s.count(|c, n| n < 3 && c in BORDER)", "$a.count(is_small)", "$a.reduce(|all, n, at| (all ^ n) + at, $i)",
        "$s.reduce(|all, c| all + c.rank(), ~0)", "$a.sum(|n| theirs().count(|c| c.index() < n))", "!$s.count(|c| random(0, 1) == 0)",
    ]),
    ('x', 6, &["9223372036854775807", "(-9223372036854775807 - 1)", "4611686018427387904", "64", "-63", "4294967296"]),
    ('b', 3, &[
        "true", "false", "@b", "($i < $i)", "($i <= $i)", "($i == $i)", "($i != $i)", "($i > $i)", "($i >= $i)", "(!$b)",
        "($b && ~$b)", "($b || $b || $b)", "($b & $b)", "($b ^ $b)", "($b == $b)", "($c in $s)", "($c !in @s)", "($c in (empty() - $s))", "($c in (!mine(pawn) ^ @s))", "($c in $s.flood($s))", "($s.flood($s) & $s).is_empty()", "($c in $c.neighbours())", "($i in $a)", "($i in TRACK)", "($i in @a)", "($i !in TRACK)", "($i !in $a)", "($a == $a)", "(@w != $w)",
        "($i in $i..$i)", "($d in ALL)", "$s.is_empty()", "@a.is_empty()", "($s == $s)", "($s != $s)", "($c == $c)", "($k == $k)", "($p != $p)",
        "($t == $t)", "$s.has_line(3)", "$s.has_line(5)", "$s.has_line($i % 9)", "($t in $w)", "@w.contains($t)", "is_over()", "!has_move($p)",
        "($n < $n)", "($n == $i)", "($f >= $n)", "$r.inner.flag", "($e == ())", "($t in WORTH)", "(RATES[$t] > $n)", "($f < $f)", "($f <= $i)", "($i > $f)", "($f >= $f)", "($f == $f)", "($f != $f)", "($i).get_bit($i)", "($i).get_bit($x)", "($i).is_even()", "($o == ())", "($i == ())", "(() != $f)", "($o != ())", "($o < $i)", "($i != $o)", "($o == $i)",
        "$a.some(|n| n > @i)", "$a.all(|n, at| n >= at)", "$s.some(|c| c in mine(home))", "@a.some(|n| cell(n, 1) in @s)", "$s.all(|c| owner_at(c) == me)", "$a.some(|| @b)", "!chance($f)",
    ]),
    ('f', 6, &[
        "0.5", "0.0", "-2.25", "0.1", "@f", "1e300", "($f + $f)", "($f - $i)", "($i * $f)", "($f / $f)", "($f / $i)", "($f % 2)", "($f ** 2)", "(-($f))", "(0.1 + 0.2 - 0.3)", "$i.to_float()", "$n.to_float()", "($n * 0.5)",
        "abs($f)", "min($f, $i)", "max($f, $f)", "$f.floor()", "$f.ceiling()", "$f.sqrt()", "$m.cover", "$s.reduce(|all, c| all + c.file() * @f, 0.0)", "(if $b { $f } else { $f })",
    ]),
    ('m', 3, &["UNITS.pawn", "UNITS.king", "CARDS[1]", "UNITS[`${$k}`]", "CARDS[$i % 2]", "(if $b { $m } else { $m })", "#{ attack: 7, cover: 0.25, steps: [1, 2] }", "CARDS.find(|card| card.attack > @i)"]),
    // Whole or decimal; a map that is made at run time; and such a map, or `()`.
    ('n', 5, &[
        "@n", "@n", "WEIGHTS[i0 % 3]", "UNITS[if b1 { \"pawn\" } else { \"king\" }].speed", "r0.worth", "($n + $i)", "($f * $n)", "($n - $n)", "($n / $n)", "($n % 3)", "(-($n))", "abs($n)", "min($n, $n)", "max($i, $n)",
        "(if $b { $i } else { $f })", "$s.sum(|c| c.file() * 0.5)", "WEIGHTS.sum()", "[$i, $f, $n][$i % 3]", "$a.reduce(|all, n| all + n * @f, 0)", "halved($i, $b)", "$r.worth", "(RATES[$t] ?? $i)", "($n + $x)",
    ]),
    ('r', 3, &[
        "@r", "@r", "q0[-1]", "#{ worth: $n, at: $c, inner: #{ count: $i, flag: $b } }", "#{ inner: #{ flag: $b, count: $i }, at: $c, worth: $i }", "(if $b { $r } else { NOBODY_YET })", "doubled($r)", "q0[$i % 2]", "($e ?? $r)",
    ]),
    // A tuple.
    ('u', 3, &["@u", "PAIRS[i0 % 2]", "v0[-1]", "[$c, $i, $s]", "[$c, $n, BORDER]", "(if $b { $u } else { $u })", "(v0.get($i) ?? $u)"]),
    ('e', 2, &["e0", "q0.find(|it| it.worth > 1)", "(if $b { $r })", "q0.remove($i)", "best_of(q0, $i)", "(if $b { $e } else { $r })"]),
    ('o', 3, &["@a.find(|n| n > 1)", "WORTH[w0[1]]", "CARDS[i0 % 2].range", "$a.find(|n| n > @i)", "WORTH[if $b { $t } else { $t }]", "(if $b { UNITS.king } else { $m }).range", "@a.pop()", "$a.get($i)", "$a.get($x)", "@a.remove($i)", "(if $b { $i })", "first_over($a, $i)", "@a.shift()", "(if $b { $o } else { $i })"]),
    ('c', 5, &[
        "cell(1, 1)", "cell(\"b2\")", "cell(COLUMNS, ROWS)", "@c", "game.mark", "$r.at", "$u[0]", "cell($x, 1)", "$c.shift($d)", "shift($c, $d, $i)", "$s.first()",
        "cell($i, $i)", "(if $b { $c } else { $c })", "(if $b { $c } else { NOWHERE })", "[$c, $c][$i % 2]", "$s.find(|c| c.file() > @i)", "!$s.random()", "!BOARD.random()", "!BOARD.random()",
    ]),
    ('s', 12, &[
        "mine()", "theirs()", "empty()", "occupied()", "BOARD", "BORDER", "NO_CELLS", "@s", "@s", "mine(home)", "theirs(pawn)", "all(flag)",
        "($s | $s)", "($s & ~$s)", "($s - $s)", "($s ^ $s)", "(!$s)", "($s | $c)", "cells($c)", "$s.shift($d)", "$s.shift($d, $i)", "$s.shift(FORWARD, 2)",
        "$s.shift($d)~.shift($d)", "$s.neighbours()", "$c.neighbours(DIAGONAL)", "$s.neighbours([$d, $d])", "$c.within($i % 3)", "$c.within($i)", "$s.within($i % 5)", "$s.within(1)",
        "$u[-1]", "g0.cells", "between($c, $c)", "$s.flood($s)", "$c.rays($d, $s)", "$s.line_starts($d, 2)", "$s.line_starts(E, 5)", "mine($k)", "owned($p)", "owned($p, $k)", "others($p, home)",
        "others($p, king)", "$s.neighbour_counts().between($i, $i)", "$s.neighbour_counts(ORTHOGONAL).at_least(2)", "$s.neighbour_counts().between(3, 5)", "$s.neighbour_counts().at_most(1)", "$s.neighbour_counts().exactly(8)", "ahead($s, $s)", "$s.within(2)", "$s.within(5)", "$s.neighbour_counts([N, NE, W]).exactly(2)", "$s.neighbour_counts(N).at_most(0)", "$l[$i % 2]",
        "(if $b { $s } else { $s })", "({ $; $s })", "({ @s |= $s; @s })", "grow($s, $i % 3)", "?health.equal_to($i)", "?health.between($i, $i)", "?health.at_least($i)", "?health.at_most($x)", "?health.equal_to($x)", "!$s.pick($i)", "!$s.share($f)", "sight_line($c, $c)", "reachable($c, $i % 4, [$s, $s])",
        "$c.neighbours()", "($c.neighbours() & $s)", "($c.neighbours($d) - $s)", "($s & $c.neighbours(ORTHOGONAL))", "({ let near = $c.neighbours(); $; near & $s })", "($c.flood($s, ORTHOGONAL) & $s)",
        "!(mine() ^ { remove($s); $s })", "!(empty().shift(E) | cleared($s))", "$s.filter(|c| c.index() % 3 != @i)", "$s.filter(|c, n| n < 2)", "$a.reduce(|all, n| all | cell(n, n), NO_CELLS)",
    ]),
    ('d', 5, &["N", "E", "SW", "FORWARD", "BACK_LEFT", "ALL[$i % 6]", "$d.opposite()", "$d.rotate($i)", "facing($p, $d)", "(if $b { $d } else { $d })"]),
    ('k', 3, &["pawn", "king", "flag", "(if $b { pawn } else { $k })", "(if $b { $k } else { piece_at($c) })"]),
    ('p', 4, &["me", "opponent", "One", "turn()", "$p.next()", "SEATS[$i % 2]", "(if $b { $p } else { owner_at($c) })"]),
    // Two of the texts are also the names of functions.
    ('t', 4, &["\"x\"", "\"y\"", "\"draw\"", "\"fib\"", "(if $b { $t } else { $t })", "$w[$i % 2]", "`${$p} has ${$k}`", "`${$d}`", "$k.to_string()", "(\"to \" + $p)"]),
    ('w', 3, &["@w", "NAMES", "[\"fib\", \"x\"]", "[$t, $t]", "WORTH.keys()", "appended($w, $t)", "(if $b { $w } else { $w })"]),
    ('a', 4, &["@a", "@a", "list", "[5, 0]", "[$i, $i, $i]", "GRID[$i % 2]", "appended($a, $i)", "(if $b { $a } else { $a })", "({ $; @a })", "$a.filter(|n| n != @i)", "$a.map(|n, at| n % 9 * at)", "$s.map(|c| c.rank())", "($a + $a)", "$a.extract($i)", "$a.extract($i, $i)", "$a.extract($x, $x)", "CARDS.map(|card| card.attack)"]),
];

const SET_LISTS: (char, usize, &[&str]) = ('l', 2, &["@l", "[BORDER, BOARD]", "[$s, $s]"]);

/// `!` marks what only an action may do, `?` what needs the attribute, `=` what only `moves` may do, and `^`
/// what only a function with no result may.
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "@i = $i;", "@i ~+= $i;", "@i -= $i;", "@i *= $i;", "@b = $b;", "@b |= $b;", "@c = $c;", "@s = $s;", "@s -= $s;", "@s |= $c;", "@s -= $c;", "@s |= (cells($c).shift($d) & occupied()).shift($d);", "@a = $a;",
    "@n = $n;", "@n += $i;", "@n *= $f;", "@r = $r;", "e0 = $e;", "e0 = $r;", "@r.worth += $n;", "@r.inner.count -= $i;", "@r[\"at\"] = $c;", "q0.push($r);", "q0[$i % 2].worth = $f;", "q0[$i].inner.count += $i;", "q0.reverse();",
    "for r1 in q0 { r1.worth += 1; @n += r1.worth; }", "{ let held = #{ cells: $i, n: 1 }; held.n = $f; @f += held.n + held.cells; }", "@a.insert($i, $i);", "if $b && $b { @a.truncate($i); }", "!if $b && $b { win(`by ${$n}`, abs($i % 5)); }",
    "@u = $u;", "@u[1] += $i;", "v0.push($u);", "v0[$i % 2][0] = $c;", "v0.insert($i, $u);", "p0.push([$i, $i]);", "p0[0][1] -= $i;", "g0.extra = $i;", "g0.cells ^= $s;", "g0 = #{ cells: $s };", "{ let own = [0, 1]; own[$i % 2] += $f; @n = own[0]; }",
    "@a.sort(|a, b| b % 5 - a % 5);", "{ let own = $a; own.sort(|a, b| a / @i < b); @a = own; }", "q0.sort(|a, b| a.worth - b.worth);", "v0.sort(|a, b| if a[1] > b[1] { 1 } else { -1 });", "{ let all = []; for n in 0..23 { all.push(n * @i % 7); } all.sort(|a, b| if a % 3 < b % 3 { -0.5 } else { 1.0 }); @a = all.extract(9, 3); }",
    "!if $b && $b { win(\"by \" + $i + \" at \" + $c + $f); }",
    "@f = $f;", "@f += $i;", "@f *= $f;", "@a.sort();", "@a.reverse();", "@a.dedup();", "@w.dedup();", "@a += $a;", "@a += $i;", "@a.append($a);", "@l.reverse();",
    "!if $b && $b { win(`${$p} by ${$i}, ${$f} at ${$c}: ${$t}`); }",
    "@a.push($i);", "{ let own = $a; push(own, $i); @a = own; }", "@a[$i % 2] = $i;", "@a[$i] += $i;", "@a.pad($i % 9, $i);", "if $b && $b { @a.clear(); }", "@w.push($t);", "@w[$i % 2] = $t;", "@w = $w;", "for t in $w { if t == $t { $; } }", "@l.push($s);", "@l[$i % 2] ^= $s;",
    "{ let i1 = $i; let s1 = $s; let a1 = $a; $; }", "if $b { $; }", "if $b { $; } else if $b { $; } else { $; }",
    "for i1 in 0..3 { $; $j }", "for (i1, i0) in $i % 4..=$i % 7 { $j $; }", "for i1 in range($i % 9, -2, -3) { $; }", "for i1 in $x..=$x { $; break; }",
    "for (c1, i1) in $s { if i1 > 2 { break; } $; $j }", "for c1 in $s { @i += c1.index(); }", "for (i1, i0) in $a { if i0 > 3 { break; } $j $; }",
    "for s1 in [$s, $s] { $; $j }", "for d in DIAGONAL { @s |= $s.shift(d); $j }", "if $c != $c { @b |= direction(cell(1, 1), $c) == $d; }", "for row in GRID { for i1 in row { $; } }",
    "{ let n = 0; while n < 3 && $b { n += 1; $j $; } }", "{ let n = 0; do { n += 1; if n > 4 { break; } $; $j } until n > 1; }",
    "switch $i { 0 => { $; } 1..=3 if $b => { $; } }", "^if $b && $b && $b { return; }", "if $b && $b && $b { throw \"thrown\"; }",
    "!put($c, $k);", "!put($s, $k, $p);", "!put($c, $k, $p);", "!remove($c);", "!remove($s & $s);", "!move_piece($c, ~$c);", "!game.total += $i;", "!game.mark = $c;",
    "!gold[$p] ~-= $i;", "!if $b { again(); }", "!if $b && $b && $b { win($p, $t); }", "!scatter($k, $i % 3, $p);", "!?for c1 in mine(king) { health[c1] -= $i; }", "!?health[$c] = $i;", "!?health.add_all($s, $i);", "!?health.set_all($s, $x);", "!?health.add_all($s, $x);", "!?health[mine(king).first()] = $x;",
    "=offer(one, $s);", "=offer(one, $c);", "=offer(two, $c, $c.neighbours() & empty());", "=offer(two, $c, $s);", "=offer(two, $c, $c);", "=offer_steps(two, $s, $d);", "=offer_steps(two, $s, NE, 2);",
    "=offer(if $b { one } else { other }, $s);", "=offer(with_number, $s, $i);", "=offer(with_piece, $c, $s, $k);", "=offer(with_text, $t);",
    "=offer_steps(with_direction, $s, FORWARD, 1, $d);", "=offer_slides(two, $s & BORDER, DIAGONAL);",
];

const VARIABLES: &str = "let i0 = 1; let i1 = ply(); let b0 = true; let b1 = i1 > 1; let c0 = cell(2, 1); let c1 = game.mark;
let s0 = mine(); let s1 = BORDER; let a0 = [1, 2]; let a1 = list; let l0 = [s0, s1]; let l1 = []; l1.push(s1); l1.push(s0);
let w0 = [\"y\", \"draw\"]; let w1 = NAMES; let f0 = 1.5; let f1 = ply() / 4.0;
let n0 = 1; let n1 = WEIGHTS[ply() % 3]; let r0 = NOBODY_YET; let r1 = #{ at: c1, worth: n1, inner: #{ count: i1, flag: b1 } };
let u0 = [c0, 1, s0]; let u1 = PAIRS[1]; let v0 = [u0, u1]; let p0 = [[1, 2]]; p0.push([i1, 4]); let g0 = #{ cells: s1 }; if b1 { g0.extra = 1; }
let base = i1 + 1; let shifted = |n| n % 9 + base; let is_large = |n| n > base; base += 1;
let q0 = [r1, r0]; let e0 = (); if b1 { n0 += 0.5; e0 = r1; r0.worth = 0.5; }";

const HELPERS: &str = "const GRID = [[1, 2], [3, 4, 5]];
const TRACK = [3, -2, 7, 0, 3, 1];
const NAMES = [\"x\", \"draw\", \"fib\"];
const UNITS = #{ pawn: #{ attack: 1, cover: 0.1, speed: 1, steps: [1, 2] }, king: #{ attack: 3, cover: 0.0, speed: 1.5, steps: [4, 5, 6], range: 2 } };
const CARDS = [#{ attack: 2, cover: 0.5, steps: [0, 1], range: 1 }, #{ attack: 5, cover: 1.5, steps: [2, 3] }];
const WORTH = #{ x: 4, draw: -1 };
const PAIRS = [[NOWHERE, 2, BORDER], [NOWHERE, -1, BOARD]];
const WEIGHTS = [1, 0.5, -3];
const RATES = #{ x: 2, fib: 0.25 };
const NOBODY_YET = #{ at: NOWHERE, worth: -1, inner: #{ count: 0, flag: false } };
fn halved(n, really) { if n == 0 { return 0; } if really { n *= 0.5; } n }
fn doubled(entry) { entry.worth *= 2; entry }
fn best_of(entries, least) { let best = (); for it in entries { if it.worth > least && (best == () || it.worth > best.worth) { best = it; } } best }
fn first_over(items, least) { for item in items { if item > least { return item; } } }
fn is_small(n) { n < 3 }
fn add(a, b) { a -= 1; a + b; }
fn early(n, set) { for cell in set { if cell.index() >= n { return cell.index(); } } -1 }
fn sum_of(items) { let sum = 0; for item in items { sum += item; } sum }
fn appended(items, item) { items.push(item); items }
fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
fn grow(set, times) { if times <= 0 { return set; } grow(set | set.shift(E), times - 1) - set.first() }
fn ahead(set, open) { let both = set & open; both.shift(N) - theirs() }
fn cleared(set) { remove(set); occupied() }
fn bump(n) { game.total = (game.total * 3 + n) % 1000; game.total }
fn other(cell) { put(cell, flag); }
fn with_number(cell, n) { game.total = n; }
fn with_piece(from, to, piece) { put(to, piece); }
fn with_text(text) { if text == \"x\" { again(); } }
fn with_direction(from, to, dir) { game.mark = from.shift(dir); }
fn stuck() {}
fn sum_up(i0, i1, b0, c0, s0, s1, a0, l0, w0) {
    game.total = (i0 ^ i1 ^ game.total ^ s0.count() ^ (s1.count() << 8) ^ a0.len() ^ l0[-1].count() ^ w0.index_of(\"x\")) % 1000;
    for item in a0 { gold[me] ^= item; }
    if b0 { game.mark = c0; }
}";

struct Writer {
    chance: Chance,
    acts: bool,
    offers: bool,
    /// Whether it may write a bare `return`.
    has_no_result: bool,
    has_health: bool,
}

impl Writer {
    fn pick(&mut self, templates: &[&str]) -> String {
        loop {
            let template = templates[self.chance.below(templates.len() as u64) as usize];
            let text = template.trim_start_matches(['!', '?', '=', '^']);
            let marks = &template[..template.len() - text.len()];
            if marks.chars().all(|mark| {
                [('!', self.acts), ('=', self.offers), ('?', self.has_health), ('^', self.has_no_result)]
                    .contains(&(mark, true))
            }) {
                return text.to_owned();
            }
        }
    }

    fn expand(&mut self, template: &str, depth: u64) -> String {
        let (mut text, mut letters) = (String::new(), template.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '~' => text.push(if self.chance.below(2) == 0 { '\n' } else { ' ' }),
                '@' => text += &format!("{}{}", letters.next().unwrap(), self.chance.below(2)),
                '$' if letters.as_str().starts_with('{') => text.push('$'),
                '$' => text += &self.part(letters.next().unwrap(), depth),
                _ => text.push(letter),
            }
        }
        text
    }

    fn part(&mut self, letter: char, depth: u64) -> String {
        let template = match letter {
            ';' if depth == 0 => String::new(),
            ';' => {
                (0..=self.chance.below(2)).map(|_| format!("\n{}", self.pick(STATEMENTS))).collect::<String>() + "\n"
            }
            'j' => self.pick(&["", "", "if $b { break; }", "if $b { continue; }"]),
            _ => {
                let (_, leaves, templates) = TYPES.into_iter().chain([SET_LISTS]).find(|it| it.0 == letter).unwrap();
                let simple = depth == 0 || self.chance.below(4) == 0;
                self.pick(if simple { &templates[..leaves] } else { templates })
            }
        };
        self.expand(&template, depth.saturating_sub(1))
    }
}

/// One script in four has a `legal`, and one in four offers only as a compiled playout needs.
pub fn script(seed: u64, has_health: bool) -> String {
    let mut writer = Writer { chance: Chance::new(seed), acts: false, offers: true, has_no_result: true, has_health };
    let (has_legal, is_for_playout) = (seed % 4 == 1, seed % 4 == 2);
    let (offers, depth) = match (has_legal, is_for_playout) {
        (true, _) => ("offer(one, cell(1, 1) | cell(3, 2)); offer(two, cell(1, 1), $s.first());", 2),
        (_, true) => (
            "offer(one, BORDER & mine(home)); offer(other, $s); offer_steps(two, $s, NE); offer(with_number, $s, 3);",
            1,
        ),
        _ => ("offer(one, BORDER & mine(home)); offer(two, cell(1, 1), cell(2, 2)); $; $;", 2 + seed % 2),
    };
    let moves = writer.expand(offers, depth);
    (writer.offers, writer.has_no_result) = (false, false);
    let (evaluate, legal) =
        (writer.expand(["$; $i", "$; $n", "$; $f"][(seed / 7 % 3) as usize], 3), writer.expand("$; $b || $b", 2));
    let legal = if has_legal { format!("fn legal() {{ {VARIABLES} {legal} }}") } else { String::new() };
    (writer.acts, writer.has_no_result) = (true, true);
    let end = "if n0 + r0.worth > 1.2 || e0 != () { gold[me] ^= r1.inner.count ^ q0.len(); } sum_up(i0, i1, b0, c0, s0, s1, a0, l0, w0);";
    let depth = if has_legal || is_for_playout { 2 } else { 3 + seed / 4 % 2 };
    let [one, two] = [(); 2].map(|()| writer.expand("$; $;", depth));
    let after = writer.expand("$;", 2);
    format!(
        "fn moves() {{ {VARIABLES} {moves} }}
fn one(cell) {{ {VARIABLES} c0 = cell; {one} {end} }}
fn two(from, to) {{ {VARIABLES} c0 = from; c1 = to; {two} {end} }}
fn after_move() {{ {VARIABLES} {after} }}
fn evaluate() {{ {VARIABLES} {evaluate} }}
{legal}
{HELPERS}"
    )
}
