## Menus

tagline = Jocuri de masă după regulile tale
play = Joacă
continue = Continuă
saved-games = Partide salvate
learn = Învață
leaderboard = Clasament
themes = Teme
settings = Setări
quit = Ieșire
back = Înapoi
close = Închide
cancel = Renunță
name = Nume
reset = Resetează

## Setting up

pick-a-game = Alege un joc
search-games = Caută
no-game-found = Niciun joc nu se potrivește. Șterge căutarea sau un filtru.
for-players =
    { $count ->
        [1] Singur
        [2] În doi
       *[other] Trei sau mai mulți
    }
with-chance = Noroc
with-secrets = Secrete
pick-help = Un clic pe un joc îl pornește contra calculatorului. Restul alegerilor sunt la „Reglaje”.
set-up = Reglaje…
who-plays = Cine joacă?
variant = Variantă
more-options = Mai multe opțiuni
option-range = De la { $low } la { $high }.
mend-options = Ceva de la Mai multe opțiuni nu este completat cum trebuie.
mend-in-workshop = Repară-l în Atelier
mode-people = Oameni
mode-mixed = Tu și calculatorul
mode-computers = Doar calculatorul
mode-alone = Tu
mode-watch = Calculatorul
standard = Standard
how-to-play = Cum se joacă
start = Începe
your-name = Numele tău
your-side = Tabăra ta
level-of = Calculator ({ $side })
help-easy = Greșește des. Potrivit cât înveți regulile.
help-medium = Vede amenințările simple, dar nu plănuiește departe.
help-hard = Joacă bine și răspunde cam într-o secundă.
help-expert = Cel mai puternic. Se poate gândi câteva secunde.
help-trained = Joacă așa cum a învățat la antrenament.
help-own-agent = Unul dintre adversarii proprii ai acestui joc.
computer-at = Calculator ({ $level })
game-clock = Ceas
no-clock = Fără
no-clock-help = Gândește-te cât vrei.
game-clock-help =
    { $increment ->
        [0] Fiecare jucător are { $time } pentru toată partida.
       *[other] Fiecare jucător are { $time } pentru toată partida și primește { $increment } s la fiecare tură.
    }
game-timer = Timp pe partidă
game-timer-text = Al fiecărui jucător, în minute și secunde. Cine rămâne fără timp pierde.
increment = Adaos
increment-text = Secundele pe care un jucător le primește la fiecare tură.
player-number = Jucătorul { $number }
person = Om
turn-timer = Timp pe tură
turn-timer-text = Gol înseamnă fără limită.
timer-wrong = Scrie minute și secunde, ca în 01:30.
list-wrong = Scrie numere de la { $low } la { $high }, cu virgule.

## Playing

to-move = La mutare: { $name }
your-turn = E rândul tău
thinking = Se gândește…
paused = Pauză
running = În desfășurare
reviewing = Revedere: { $at } din { $all }
play-on = Înapoi la partidă
clock-move = Mutare
clock-round = Rundă
clock-turn = Tură
clock-left = Timp rămas
clock-total = Total
undo = Anulează
redo = Refă
hint = Indiciu
flip = Întoarce
save = Salvează
keys = Taste
resign = Cedează
offer-draw = Remiză
rules = Reguli
result = Rezultat
draw-declined = Calculatorul refuză remiza și joacă mai departe.
restart = Reîncepe
menu = Meniu
rotate = Rotește
rotate-from = Acum stă { $way }: rotește
card-moves = Cărți
advice-card = Apasă pe o carte.
refusal-card = Cartea { $card } nu poate fi jucată acum.
seat-out = În afara jocului
seat-sealed = A ales
stats = Caracteristici
term-elimination = celelalte tabere au ieșit din joc
term-copies = exemplare
stamp = Ștampilă
stamp-one-cell = O celulă
stamp-turn = Rotește
stamp-hint = Un model RLE sau calea fișierului său
stamp-import = Importă
stamp-export = Exportă
shape-from = Formă: { $way }
other-moves = Alte mutări
reveal-secrets = Arată secretele
hide-secrets = Ascunde secretele
pace = Viteză: { $count } pe secundă
flat-out = La maxim
run = Pornește
pause = Pauză
step = Un pas
hint-is = Calculatorul ar juca { $move }.
cannot-redo = Mutarea { $move } nu este permisă acum.
pass-screen = Urmează la ecran: { $name }
look-away = Ceilalți privesc în altă parte.
turn-over = Tura ta s-a încheiat, { $name }
hide-first = Ascunde-ți partea înainte să se uite altcineva.
hide-my-side = Ascunde partea mea
ready = Sunt { $name }: arată partea mea
deed-secret = (secret)
deed-timeout = (timp expirat)
deed-resignation = (cedează)
deed-agreement = (remiză)
advice-piece = Alege o piesă.
advice-target = Alege o căsuță marcată.
advice-cell = Alege o căsuță.
advice-zoom = Rotița mărește, iar butonul drept deplasează tabla.
refusal-over = Partida s-a încheiat.
refusal-reviewing = Aceasta este o poziție anterioară. Tasta End duce la ultima.
refusal-not-your-turn = Nu este rândul tău.
refusal-other-board = Acum nu se poate muta pe această tablă.
refusal-turn = Așa nu încape la { $cell }; tasta Z o rotește.
refusal-out-of-reach = De la { $from } nu se poate ajunge la { $to }.
refusal-closed = Acum nu se poate muta la { $cell }.
refusal-empty = Căsuța { $cell } este goală.
refusal-theirs = Piesa de la { $cell } nu este a ta.
refusal-stuck = Piesa de la { $cell } nu are nicio mutare.
refusal-shelved = Acum nu ai nicio mutare cu acea piesă.
refusal-forbidden = Regulile interzic poziția la care s-ar ajunge.
piece-of = { $piece } ({ $seat })
keys-board = Deplasare pe tablă și alegerea unei căsuțe
keys-panel = Treci la cealaltă tablă
keys-zoom = Mărește sau micșorează o tablă mare
keys-review = Parcurge mutările
keys-pause = Pauză și un singur pas
keys-tab = Treci la butoane; Escape revine la tablă

## Questions

ask-restart = Reîncepi partida?
ask-restart-text = Partida aceasta rămâne la Partide salvate.
ask-resign = Cedezi?
ask-resign-text = Partida se încheie și contează ca înfrângere.
ask-draw = Propui remiză?
ask-draw-text = Calculatorul acceptă dacă stă mai slab sau dacă, după deschidere, partida este egală.
make-offer = Propune
ask-agree = { $name } propune remiză
ask-agree-text = Dacă toți ceilalți acceptă, partida se încheie aici.
accept-draw = Acceptă
ask-undo = Anulezi mutarea?
ask-undo-text = Ai văzut ce a dezvăluit mutarea sau cum au căzut sorții. Partida nu va intra în clasament.
ask-title = Salvează ca
ask-delete = Ștergi această salvare?
ask-reset = Resetezi setările?
ask-reset-text = Salvările, temele și rezultatele tale se păstrează.

## The end of a game

game-over = Sfârșitul partidei
you-win =
    { $named ->
        [0] Ai câștigat!
       *[other] Ai câștigat, { $name }!
    }
you-lose =
    { $named ->
        [0] Ai pierdut
       *[other] Ai pierdut, { $name }
    }
person-wins = { $name } câștigă!
result-won =
    { $count ->
        [one] Câștigă: { $names }
       *[other] Câștigă împreună: { $names }
    }
result-score = la o diferență de { $score }
decimal-mark = ,
result-draw = Remiză
result-lost = Înfrângere
result-cut-off = Întreruptă fără rezultat
rematch = Revanșă
review = Revezi
reviewing-now = Se analizează partida…
chances-of = Șansele pe parcurs: { $name }
winning = câștigă
losing = pierde
losing-move = Mutarea pierzătoare: { $played } ({ $name }). Mai bună era { $better }.
turning-point = Partida s-a întors după { $played } ({ $name }). Calculatorul preferă { $better }.
no-losing-move = Partida nu s-a pierdut dintr-o singură mutare.
rated = Rezultatul intră în clasament.
unrated = O partidă cu ajutor sau modificări nu intră în clasament.

## Saves and results

no-saves = Încă nu ai nicio salvare. Fiecare partidă se salvează pe măsură ce joci.
autosave = Salvare automată
watch = Privește
delete = Șterge
saved-as = S-a salvat ca „{ $title }”.
saved-rules = Regulile s-au schimbat de la salvare. Partida continuă după cele salvate.
move-count =
    { $count ->
        [one] o mutare
        [few] { $count } mutări
       *[other] { $count } de mutări
    }
minutes-ago =
    { $count ->
        [0] chiar acum
        [one] acum un minut
        [few] acum { $count } minute
       *[other] acum { $count } de minute
    }
hours-ago =
    { $count ->
        [one] acum o oră
        [few] acum { $count } ore
       *[other] acum { $count } de ore
    }
days-ago =
    { $count ->
        [one] acum o zi
        [few] acum { $count } zile
       *[other] acum { $count } de zile
    }
no-results = Încă nu există rezultate. O partidă contează dacă se încheie fără anulări sau indicii.
all-games = Toate jocurile
wins = Victorii
losses = Înfrângeri
draws = Remize
latest-results = Ultimele rezultate
score-win =
    { $count ->
        [0] { $name } a câștigat
       *[other] { $name } a câștigat cu { $others }
    }
score-loss =
    { $count ->
        [0] { $name } a pierdut
       *[other] { $name } a pierdut cu { $others }
    }
score-draw =
    { $count ->
        [0] { $name } a făcut remiză
       *[other] { $name } a făcut remiză cu { $others }
    }

## Settings and themes

language = Limbă
sound = Sunet
music = Muzică
animations = Animații
full-screen = Ecran complet
scale = Mărimea interfeței
frame-cap = Cadre pe secundă
font-licence = Licența fonturilor
own-theme = Creează-ți tema
my-theme = Tema mea
game-colors = Culorile jocului
game-colors-all = Toate
game-colors-pieces = Doar piesele
game-colors-none = Niciuna
color-background = Fundal
color-panel = Panouri
color-control = Butoane
color-text = Text
color-muted = Text discret
color-accent = Accent
color-frame = Rama tablei
color-coordinate = Coordonate
color-cell = Căsuțe
color-dark-cell = Căsuțe închise
color-last-move = Ultima mutare
color-selected = Selecție
color-legal = Mutări permise
color-illegal = Capturi
color-neutral = Piese neutre
color-seat = Tabăra { $number }
pick-color = Alege culoarea: { $name }
part-red = Roșu
part-green = Verde
part-blue = Albastru
part-opacity = Opacitate

## Files that change, and faults

console = Consolă
reloaded = Regulile au fost reîncărcate.
reloaded-in-part = Regulile au fost reîncărcate. Mutarea { $number }, { $move }, nu mai este permisă, așa că partida se oprește înaintea ei.
fault-reload = Regulile modificate au o greșeală. Jocul continuă după ultimele bune.
fault-rules = Regulile au o greșeală
fault-display = O parte din joc nu poate fi afișată, dar partida continuă
fault-media = Unele imagini sau sunete nu pot fi folosite
fault-open = Jocul nu poate fi deschis
fault-file = Un fișier nu poate fi citit și a fost păstrat
fault-write = Un fișier nu poate fi scris
fault-editor = Nu s-a putut deschide un editor pentru acest fișier
details = Detalii
hide-details = Ascunde detaliile

## What the engine names in English

term-easy = ușor
term-medium = mediu
term-hard = greu
term-expert = expert
term-trained = antrenat
term-human = om
term-ply-limit = limita de mutări
term-no-moves = nicio mutare
term-time = timp expirat
term-resignation = cedare
term-agreement = prin înțelegere
term-step = pas
term-dark = Întunecată
term-light = Luminoasă
term-black-and-white = Alb-negru
term-colour-blind-safe = Pentru daltoniști

## Atelier

workshop = Atelier
pick-for-workshop = Atelier: alege jocul de modificat
options = Opțiuni
paint = Desen
search = Analiză
report = Raport
no-options = Acest joc nu are opțiuni. Adaugă-le în fișierul TOML și vor apărea aici.
variant-name = Păstrează ca variantă cu numele
keep-variant = Păstrează
variant-kept = Scris în { $path }
name-taken = Există deja un joc numit { $name }.
position-dropped = Poziția desenată nu se potrivește cu aceste opțiuni.
neutral = Ale nimănui
eraser = Radieră
clear-board = Golește
moves-next = La mutare
paint-help = Trage ca să desenezi, iar cu butonul drept ca să ștergi. Merg și săgețile, Enter și Delete.
play-from-here = Joacă de aici
usual-start = Revino la începutul obișnuit
best-for = Cele mai bune pentru { $name }
searching = Se analizează…
search-waits = Pune jocul pe pauză ca să-l analizezi.
search-help = Un număr este evaluarea jocului, un procent este rezultatul așteptat, iar ∞ este un final forțat. Apasă o mutare ca s-o joci.
run-report = Pornește un raport
stop-report = Oprește
report-help = Calculatorul joacă împotriva lui însuși, ca să arate dacă jocul este echitabil, ce se poate exploata și cât valorează fiecare lucru.
games-played = Partide: { $count }
games-failed = Partide oprite de o eroare de script: { $count }
lengths = Durate, între { $low } și { $high } mutări; de obicei { $median }
ladder-step = Nivelul { $high } contra { $low }
agents-agree = Toți agenții ({ $count }) sunt de acord asupra echilibrului.
agents-disagree = Agenții nu sunt de acord asupra echilibrului. Compară-i mai jos.
skill-favours = Priceperea ajută cel mai mult tabăra { $subject }.
warning-edge = Inechitabil la cel mai bun joc văzut: { $subject } câștigă { $figure }.
warning-seating = Cu alt număr de jucători, { $subject } câștigă { $figure }.
warning-mirror = { $subject } obține { $figure } copiind fiecare mutare.
warning-spam = { $subject } obține { $figure } jucând „{ $thing }” cu orice prilej.
warning-stall = { $subject } obține { $figure } trăgând de timp.
warning-opening = { $subject } obține { $figure } deschizând cu { $thing }.
warning-weak-agent = Verdictul este nesigur: un script simplu obține { $figure } contra celui mai bun agent.
warning-overpowered = „{ $subject }” întrece cu mult restul. Scorul în lipsă: { $figure }.
warning-useless = „{ $subject }” nu aduce niciun folos. Scorul în lipsă: { $figure }.
warning-undecided = La un joc bun, { $figure } dintre partide nu au câștigător.
watch-exploit = Urmărește
no-remedy = Niciun remediu obișnuit nu s-a dovedit că echilibrează jocul.
remedy-swap = Regula schimbului îl echilibrează, la un avans de { $figure } puncte.
remedy-extra-move = O mutare în plus pentru al doilea jucător îl echilibrează, la un avans de { $figure } puncte.
remedy-compensation = O compensație îl echilibrează, la un avans de { $figure } puncte.
keep-remedy = Păstrează ca variantă
by-agent = Victorii după agent
by-seat-count = Alte numere de jucători
seat-count = Jucători: { $count }
what-things-are-worth = Cât valorează fiecare lucru
worth-help = Cât de des îl folosește o tabără și cum i se schimbă scorul fără el.
records-help = Media unei partide.
term-newly-trained = proaspăt antrenat
keep-page = Scrie raportul complet
next-tab = T trece la fila următoare.
files = Fișiere
new-game = Joc nou…
new-game-text = Începe ca un joc mic cu pietre în linie, cu note despre ce poți schimba.
new-variant = Variantă nouă…
new-variant-text = O variantă conține doar ce diferă de acest joc și îl urmează în rest.
create = Creează
built-in = Aceste fișiere sunt incluse în program și nu pot fi schimbate. O variantă nouă poate înlocui orice parte din ele.
own-editor = Deschide în editorul meu
no-faults = Nicio greșeală.
changed-on-disk = Fișierul s-a schimbat pe disc de când ai început să-l editezi, așa că nu va fi suprascris.
keep-both = Păstrează o copie a mea și încarcă-l pe cel nou
ask-unsaved = Salvezi modificările?
ask-unsaved-text = Unele fișiere au modificări nesalvate.
drop-changes = Nu salva

## Training

train = Antrenează calculatorul
stop-training = Oprește antrenamentul
training-offer = Calculatorul nu a învățat acest joc. Un minut de antrenament cu el însuși îl poate face mult mai puternic.
training-help = Un minut de antrenament cu el însuși poate întări nivelurile Greu și Expert.
training-more = Calculatorul a fost antrenat pentru acest joc. Încă un minut îl poate întări.
training-now = Calculatorul se antrenează la { $game }. Între timp poți continua.
training-gained = Calculatorul a devenit mai puternic. Împotriva versiunii sale vechi a obținut { $score }% (partide: { $games }), iar un egal obține { $even }%. Greu și Expert joacă așa în partidele noi.
training-no-gain = Calculatorul nu este încă vădit mai puternic. Împotriva versiunii sale vechi a obținut { $score }% (partide: { $games }), iar un egal obține { $even }%. Nivelurile rămân la fel, iar următorul antrenament continuă de aici.
training-untested = Ce a învățat este păstrat, dar nu a fost testat, așa că nivelurile rămân la fel. Următorul antrenament continuă de aici.
training-stopped = Antrenamentul a fost oprit înainte ca programul să învețe ceva.
training-failed = Antrenamentul nu a reușit.

## Joc prin link

invite = Invită
guest = Oaspete
guest-away = Neconectat
spectator = Spectator
spectators = Spectatori
mode-link = Prieteni prin link
seat-here = La acest ecran
seat-by-link = Prin link
give-seat = + Un oaspete pentru { $side }
link-for-seat = Trimite acest link unui singur prieten. Cine îl deschide joacă cu această tabără și îi vede secretele.
link-for-spectators = Oricine are acest link poate privi. Nu vede niciun secret.
copy-link = Copiază linkul
link-copied = Linkul a fost copiat.
pages-open = Deschis în browsere: { $count }
reach-machine = Linkurile merg doar pe acest calculator.
reach-tunnel = Linkurile trec prin tunelul tău.
reach-network = Linkurile merg în rețeaua ta.
open-to-network = Deschide în rețeaua mea
close-to-network = Doar acest calculator
ask-network = Deschizi acest joc în rețeaua ta?
ask-network-text = Alte dispozitive din rețea se vor putea conecta la acest calculator, dar au nevoie de un link ca să vadă jocul. Conexiunea nu este criptată, așa că folosește o rețea de încredere.
public-url = Pentru prieteni din alte locuri, adresa unui tunel către portul { $port }:
public-url-wrong = Scrie o adresă precum https://example.org/games.
fault-host = Jocul nu poate fi găzduit
decline = Refuză
poll-undo = { $name } cere să ia înapoi o mutare.
poll-draw = { $name } propune remiză.
poll-rematch = { $name } cere revanșa.
poll-declined = Cererea făcută de { $name } a fost refuzată.
notes = Notițe: { $count }
note-left = { $name } a lăsat o notiță.
page-connecting = Nu există legătură cu gazda. Se încearcă din nou…
page-reconnect = Reconectează-te
page-watching = Ești spectator
page-you-play = Joci cu { $side }
page-moves = Mutări permise
page-play = Joac-o
page-which = Care mutare?
page-speed = Viteză:
page-tap-again = Atinge din nou acolo ca să joci.
page-turn-it = Nu încape acolo în această poziție.
page-note = Notiță
page-note-on = O notiță la mutarea
page-note-text = Ce ar trebui să știe autorul jocului?
page-send = Trimite
page-noted = Autorul jocului îți va găsi notița în reluare.
page-reloaded-in-part = Regulile au fost reîncărcate. Mutarea { $number } nu mai este permisă, așa că jocul revine înaintea ei.
page-taken-back = O mutare a fost luată înapoi.
page-new-game = A început un joc nou.
page-fault = Regulile au o eroare. Gazda a fost anunțată.
refused-malformed = Gazda nu poate citi acest mesaj.
refused-too-long = Este prea lung.
refused-too-fast = Sunt prea multe mesaje deodată.
refused-busy = Gazda este ocupată. Încearcă din nou.
refused-stale = Între timp, poziția s-a schimbat.
refused-spectator = Spectatorii nu pot juca.
refused-illegal = Această mutare nu este permisă.
refused-not-now = Nu se poate face asta acum.
refused-full = Nu mai este loc.
refused-replaced = Acest loc a fost deschis în prea multe alte părți.

## Pachete și tipărire

not-a-pack = Aici poți lăsa doar un joc dintr-un fișier .rulesmith.
pack-added = { $name } a fost adăugat la jocurile tale.
pack-keep-both = Păstrează-le pe amândouă
pack-replace = Înlocuiește-l
print-start = Poziția de start.
print-one-start = Un început posibil, așa cum îl vede primul jucător.
print-contents = De ce ai nevoie
print-deck = Cărți de joc obișnuite: { $count }
print-dice = Zaruri, cu fețele
print-advice = Tipărește la mărimea reală și taie după semne. Bucățile tablei se așază margine la margine. Ține scorul și celelalte numere pe hârtie.
print-board = Tabla
print-counters = Jetoane
print-tile = rândul { $row }, coloana { $column }
