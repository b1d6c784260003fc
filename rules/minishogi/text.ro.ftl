name = Minishogi
about = Shogi pe o tablă de cinci pe cinci. Dă mat regelui și readu pe tablă, de partea ta, piesele pe care le capturezi.
credit = Făcut cunoscut de Shigenobu Kusumoto în jurul anului 1970.
capture = captură

sente = Sente
gote = Gote
king = rege
gold = general de aur
silver = general de argint
pawn = pion
bishop = nebun
rook = turn
tokin = tokin
promoted-silver = general de argint promovat
horse = cal-dragon
dragon = dragon
hand = mână

step = mută
promote = promovează

checkmate = șah mat
no-move-left = nicio mutare rămasă
repetition = repetarea poziției

your-king-would-be-in-check = Regele tău ar fi în șah.
a-dropped-pawn-may-not-give-mate = Nu ai voie să dai mat parașutând un pion.

the-king-steps-one-square-in-any-direction = Regele face un pas în orice direcție.
a-gold-steps-one-square-but-not-diagonally-backwards = Generalul de aur face un pas, dar nu înapoi pe diagonală.
a-silver-steps-one-square-diagonally-or-forwards = Generalul de argint face un pas pe diagonală sau înainte.
a-pawn-steps-one-square-forwards = Pionul face un pas înainte.
a-bishop-slides-diagonally = Nebunul merge oricât pe diagonală.
a-rook-slides-along-ranks-and-files = Turnul merge oricât pe rânduri și pe coloane.
a-promoted-pawn-moves-as-a-gold-does = Pionul promovat se mută ca generalul de aur.
a-promoted-silver-moves-as-a-gold-does = Generalul de argint promovat se mută ca generalul de aur.
a-horse-moves-as-a-bishop-or-a-king-does = Calul-dragon se mută ca nebunul sau ca regele.
a-dragon-moves-as-a-rook-or-a-king-does = Dragonul se mută ca turnul sau ca regele.
