## Menus

tagline = Board games that you can rewrite
play = Play
continue = Continue
saved-games = Saved games
learn = Learn
leaderboard = Leaderboard
themes = Themes
settings = Settings
quit = Quit
back = Back
close = Close
cancel = Cancel
name = Name
reset = Reset

## Setting up

pick-a-game = Pick a game
search-games = Search
no-game-found = No game fits. Clear the search or a filter.
for-players =
    { $count ->
        [1] Alone
        [2] Two players
       *[other] Three or more
    }
with-chance = Chance
with-secrets = Secrets
pick-help = A click on a game starts it against the computer. “Set up” has the other choices.
set-up = Set up…
who-plays = Who plays?
variant = Variant
more-options = More options
option-range = From { $low } to { $high }.
mend-options = Something under More options is not filled in as it must be.
mend-in-workshop = Mend it in the Workshop
mode-people = People
mode-mixed = You and the computer
mode-computers = The computer alone
mode-alone = You
mode-watch = The computer
standard = Standard
how-to-play = How to play
start = Start
your-name = Your name
your-side = Your side
level-of = Computer ({ $side })
help-easy = Makes many mistakes. Good while you learn the rules.
help-medium = Sees the simple threats, but does not plan far.
help-hard = Plays well, and answers within a second or so.
help-expert = The strongest. It may think for a few seconds.
help-trained = Plays as it has learned in training.
help-own-agent = One of this game’s own opponents.
computer-at = Computer ({ $level })
game-clock = Clock
no-clock = None
no-clock-help = Take as long as you like.
game-clock-help =
    { $increment ->
        [0] Each player has { $time } for the whole game.
       *[other] Each player has { $time } for the whole game, and gains { $increment } s with each turn.
    }
game-timer = Time for the game
game-timer-text = Each player’s, in minutes and seconds. Whoever runs out loses.
increment = Increment
increment-text = The seconds that a player gains with each turn.
player-number = Player { $number }
person = Person
turn-timer = Time for a turn
turn-timer-text = Leave it empty for no limit.
timer-wrong = Write minutes and seconds, as in 01:30.
list-wrong = Write numbers from { $low } to { $high }, with commas.

## Playing

to-move = { $name } to move
your-turn = Your turn
thinking = Thinking…
paused = Paused
running = Running
reviewing = Looking back: { $at } of { $all }
play-on = Back to the game
clock-move = Move
clock-round = Round
clock-turn = Turn
clock-left = Time left
clock-total = Total
undo = Undo
redo = Redo
hint = Hint
flip = Flip
save = Save
keys = Keys
resign = Resign
offer-draw = Draw
rules = Rules
result = Result
draw-declined = The computer declines the draw, and plays on.
restart = Restart
menu = Menu
rotate = Rotate
rotate-from = It lies { $way }: turn it
card-moves = Cards
advice-card = Click a card.
refusal-card = { $card } cannot be played now.
seat-out = Out
seat-sealed = Has chosen
stats = Stats
term-elimination = the other sides are out
term-copies = copies
stamp = Stamp
stamp-one-cell = One cell
stamp-turn = Turn
stamp-hint = An RLE pattern, or the path of its file
stamp-import = Import
stamp-export = Export
shape-from = Shape: { $way }
other-moves = Other moves
reveal-secrets = Reveal secrets
hide-secrets = Hide secrets
pace = Speed: { $count } a second
flat-out = Flat out
run = Run
pause = Pause
step = Step
hint-is = The computer would play { $move }.
cannot-redo = { $move } is not legal now.
pass-screen = Pass the screen to { $name }
look-away = Everyone else, look away.
turn-over = Your turn is over, { $name }
hide-first = Hide your side before anyone else looks.
hide-my-side = Hide my side
ready = I am { $name }: show my side
deed-secret = (secret)
deed-timeout = (out of time)
deed-resignation = (resigns)
deed-agreement = (draw agreed)
advice-piece = Choose a piece.
advice-target = Choose a marked cell.
advice-cell = Choose a cell.
advice-zoom = The wheel zooms, and the right button pans.
refusal-over = The game is over.
refusal-reviewing = This is an earlier position. End goes back to the last.
refusal-not-your-turn = It is not your turn.
refusal-other-board = No move can be made on this board now.
refusal-turn = It does not fit on { $cell } this way round; Z turns it.
refusal-out-of-reach = { $from } cannot reach { $to }.
refusal-closed = No move can be made on { $cell } now.
refusal-empty = { $cell } is empty.
refusal-theirs = The piece on { $cell } is not yours.
refusal-stuck = The piece on { $cell } has no move.
refusal-shelved = You have no move with that piece now.
refusal-forbidden = The rules forbid the position that this would lead to.
piece-of = { $piece } ({ $seat })
keys-board = Move over the board, and choose a cell
keys-panel = Go to the other board
keys-zoom = Zoom a large board
keys-review = Step through the moves
keys-pause = Pause, and one step
keys-tab = Go to the buttons; Escape comes back

## Questions

ask-restart = Start again?
ask-restart-text = This game stays under Saved games.
ask-resign = Resign?
ask-resign-text = The game ends, and counts as a loss.
ask-draw = Offer a draw?
ask-draw-text = The computer accepts if it is behind, or if the game is level after the opening.
make-offer = Offer it
ask-agree = { $name } offers a draw
ask-agree-text = If everyone else accepts, the game ends here.
accept-draw = Accept
ask-undo = Take the move back?
ask-undo-text = You have seen what the move revealed, or how its chance fell. This game will stay off the leaderboard.
ask-title = Save as
ask-delete = Delete this save?
ask-reset = Reset the settings?
ask-reset-text = Your saves, themes and results are kept.

## The end of a game

game-over = Game over
you-win =
    { $named ->
        [0] You win!
       *[other] You win, { $name }!
    }
you-lose =
    { $named ->
        [0] You lost
       *[other] You lost, { $name }
    }
person-wins = { $name } wins!
result-won =
    { $count ->
        [one] Winner: { $names }
       *[other] Winners: { $names }
    }
result-score = by { $score }
decimal-mark = .
result-draw = Draw
result-lost = Lost
result-cut-off = Cut off with no result
rematch = Rematch
review = Review
reviewing-now = Going over the game…
chances-of = How it stood for { $name }
winning = winning
losing = losing
losing-move = The losing move: { $played } ({ $name }). Better was { $better }.
turning-point = The game turned after { $played } ({ $name }). The computer prefers { $better }.
no-losing-move = No single move lost this game.
rated = This result is on the leaderboard.
unrated = A game with help or changes stays off the leaderboard.

## Saves and results

no-saves = Nothing is saved yet. Each game is saved as you play it.
autosave = Autosave
watch = Watch
delete = Delete
saved-as = Saved as “{ $title }”.
saved-rules = The rules have changed since this was saved. It goes on under the saved ones.
move-count =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
minutes-ago =
    { $count ->
        [0] just now
        [one] a minute ago
       *[other] { $count } minutes ago
    }
hours-ago =
    { $count ->
        [one] an hour ago
       *[other] { $count } hours ago
    }
days-ago =
    { $count ->
        [one] a day ago
       *[other] { $count } days ago
    }
no-results = No results yet. A game counts if it is finished without undo or hints.
all-games = All games
wins = Wins
losses = Losses
draws = Draws
latest-results = Latest results
score-win =
    { $count ->
        [0] { $name } won
       *[other] { $name } beat { $others }
    }
score-loss =
    { $count ->
        [0] { $name } lost
       *[other] { $name } lost to { $others }
    }
score-draw =
    { $count ->
        [0] { $name } drew
       *[other] { $name } drew with { $others }
    }

## Settings and themes

language = Language
sound = Sound
music = Music
animations = Animations
full-screen = Full screen
scale = Interface size
frame-cap = Most frames a second
font-licence = Font licence
own-theme = Make your own
my-theme = My theme
game-colors = A game's own colours
game-colors-all = All
game-colors-pieces = Pieces only
game-colors-none = None
color-background = Background
color-panel = Panels
color-control = Buttons
color-text = Text
color-muted = Quiet text
color-accent = Accent
color-frame = Board frame
color-coordinate = Coordinates
color-cell = Cells
color-dark-cell = Dark cells
color-last-move = Last move
color-selected = Selection
color-legal = Legal moves
color-illegal = Captures
color-neutral = Neutral pieces
color-seat = Side { $number }
pick-color = Pick a colour: { $name }
part-red = Red
part-green = Green
part-blue = Blue
part-opacity = Opacity

## Files that change, and faults

console = Console
reloaded = The rules were reloaded.
reloaded-in-part = The rules were reloaded. Move { $number }, { $move }, is no longer legal, so the game stops before it.
fault-reload = The edited rules have a fault. Play goes on under the last good ones.
fault-rules = The rules have a fault
fault-display = A part of the game cannot be shown, but play goes on
fault-media = Some art or sound cannot be used
fault-open = This game cannot be opened
fault-file = A file cannot be read, and has been kept
fault-write = A file cannot be written
fault-editor = No editor could be opened for this file
details = Details
hide-details = Hide the details

## What the engine names in English

term-easy = easy
term-medium = medium
term-hard = hard
term-expert = expert
term-trained = trained
term-human = person
term-ply-limit = move limit
term-no-moves = no moves
term-time = out of time
term-resignation = resignation
term-agreement = by agreement
term-step = step
term-dark = Dark
term-light = Light
term-black-and-white = Black and white
term-colour-blind-safe = Colour-blind safe

## Workshop

workshop = Workshop
pick-for-workshop = Workshop: pick a game to change
options = Options
paint = Paint
search = Search
report = Report
no-options = This game has no options. Add some to its TOML, and they appear here.
variant-name = Keep this as a variant called
keep-variant = Keep
variant-kept = Written to { $path }
name-taken = There is a game called { $name } already.
position-dropped = The painted position does not fit these options.
neutral = Nobody's
eraser = Eraser
clear-board = Clear
moves-next = To move
paint-help = Drag to paint, and with the right button to rub out. The arrows, Enter and Delete work too.
play-from-here = Play from here
usual-start = Use the usual start
best-for = Best for { $name }
searching = Searching…
search-waits = Pause the game to search it.
search-help = A number is the game's own evaluation, a percentage is the expected result, and ∞ is a forced end. Press a move to play it.
run-report = Run a report
stop-report = Stop
report-help = The computer plays this game against itself, to show whether it is fair, what can be exploited, and what each thing is worth.
games-played = Games: { $count }
games-failed = Games that a script error stopped: { $count }
lengths = Lengths, { $low } to { $high } moves; typically { $median }
ladder-step = Strength { $high } against { $low }
agents-agree = All { $count } agents agree on the balance.
agents-disagree = The agents disagree on the balance. Compare them below.
skill-favours = Skill helps { $subject } most.
warning-edge = Unfair at the best play seen: { $subject } wins { $figure }.
warning-seating = With another number of players, { $subject } wins { $figure }.
warning-mirror = { $subject } scores { $figure } by copying each move.
warning-spam = { $subject } scores { $figure } by playing “{ $thing }” at every chance.
warning-stall = { $subject } scores { $figure } by stalling.
warning-opening = { $subject } scores { $figure } by opening with { $thing }.
warning-weak-agent = This verdict is weak: a simple script scores { $figure } against the best agent.
warning-overpowered = “{ $subject }” is far stronger than the others. Score without it: { $figure }.
warning-useless = “{ $subject }” is not worth using. Score without it: { $figure }.
warning-undecided = With good play, { $figure } of games have no winner.
watch-exploit = Watch it
no-remedy = None of the usual remedies is shown to even the game out.
remedy-swap = The swap rule evens it out, to a lead of { $figure } points.
remedy-extra-move = An extra move for the second player evens it out, to a lead of { $figure } points.
remedy-compensation = Compensation evens it out, to a lead of { $figure } points.
keep-remedy = Keep as a variant
by-agent = Wins by agent
by-seat-count = Other numbers of players
seat-count = Players: { $count }
what-things-are-worth = What things are worth
worth-help = How often a side uses it, and how its score changes without it.
records-help = The mean of a game.
term-newly-trained = newly trained
keep-page = Write the full report
next-tab = T goes to the next tab.
files = Files
new-game = New game…
new-game-text = It begins as a small game of stones in a line, with notes on what to change.
new-variant = New variant…
new-variant-text = A variant holds only what differs from this game, and follows it in all else.
create = Create
built-in = These files are built in, and cannot be changed. A new variant can replace any part of them.
own-editor = Open in my own editor
no-faults = No faults.
changed-on-disk = This file has changed on disk since you began to edit it, so it will not be written over.
keep-both = Keep mine as a copy, and load the new one
ask-unsaved = Save your changes?
ask-unsaved-text = Some files have changes that are not saved.
drop-changes = Drop them

## Training

train = Train the computer
stop-training = Stop training
training-offer = The computer has not learned this game. A minute of practice against itself can make it much stronger.
training-help = A minute of practice against itself may make the levels Hard and Expert stronger.
training-more = The computer has been trained for this game. Another minute may add to that.
training-now = The computer is practising { $game }. You can go on meanwhile.
training-gained = The computer got stronger. In { $games } games against its old self it scored { $score }%, where an equal scores { $even }%. Hard and Expert play this way in new games.
training-no-gain = The computer is not clearly stronger yet. In { $games } games against its old self it scored { $score }%, where an equal scores { $even }%. The levels stay as they were, and more training goes on from here.
training-untested = The practice is kept, but it was not tested, so the levels stay as they were. More training goes on from here.
training-stopped = Training was stopped before the computer had learned anything.
training-failed = Training failed.

## Playing by link

invite = Invite
guest = Guest
guest-away = Not connected
spectator = Spectator
spectators = Spectators
mode-link = Friends by link
seat-here = At this screen
seat-by-link = By link
give-seat = + A guest for { $side }
link-for-seat = Send this link to one friend. Whoever opens it plays this side, and sees its secrets.
link-for-spectators = Anyone with this link can watch. They see no secrets.
copy-link = Copy the link
link-copied = The link is copied.
pages-open = Open in browsers: { $count }
reach-machine = The links work only on this computer.
reach-tunnel = The links go through your tunnel.
reach-network = The links work on your network.
open-to-network = Open to my network
close-to-network = Only this computer
ask-network = Open this game to your network?
ask-network-text = Other devices on your network can then connect to this computer, and need a link to see the game. The connection is not encrypted, so use a network that you trust.
public-url = For friends elsewhere, the address of a tunnel to port { $port }:
public-url-wrong = Write an address such as https://example.org/games.
fault-host = The game cannot be served
decline = Decline
poll-undo = { $name } asks to take back a move.
poll-draw = { $name } offers a draw.
poll-rematch = { $name } asks for a rematch.
poll-declined = What { $name } asked for was declined.
notes = Notes: { $count }
note-left = { $name } has left a note.
page-connecting = No connection to the host. Trying again…
page-reconnect = Connect again
page-watching = You are watching
page-you-play = You play { $side }
page-moves = Legal moves
page-play = Play it
page-which = Which move?
page-speed = Speed:
page-tap-again = Tap there again to play it.
page-turn-it = It does not fit there this way round.
page-note = Note
page-note-on = A note on move
page-note-text = What should the designer know?
page-send = Send
page-noted = The designer will find your note in the replay.
page-reloaded-in-part = The rules were reloaded. Move { $number } is no longer legal, so the game goes back to before it.
page-taken-back = A move was taken back.
page-new-game = A new game has begun.
page-fault = The rules have a fault. The host has been told.
refused-malformed = The host cannot read that message.
refused-too-long = That is too long.
refused-too-fast = That is too many messages at once.
refused-busy = The host is busy. Try again.
refused-stale = The position has changed meanwhile.
refused-spectator = Spectators cannot play.
refused-illegal = That move is not legal.
refused-not-now = That cannot be done now.
refused-full = There is no room for more.
refused-replaced = This seat has been opened in too many other places.

## Packs and print

not-a-pack = Only a game in a .rulesmith file can be dropped here.
pack-added = { $name } has been added to your games.
pack-keep-both = Keep both
pack-replace = Replace it
print-start = The start.
print-one-start = One way that a game can start, as the first player sees it.
print-contents = What you need
print-deck = Standard playing cards: { $count }
print-dice = Dice, with the faces
print-advice = Print at actual size, and cut along the marks. The tiles of a board meet edge to edge. Keep scores and other numbers on paper.
print-board = Board
print-counters = Counters
print-tile = row { $row }, column { $column }
