name = Protejează planeta: original
about = Ca în programul original: natura acționează doar după un atac, iar animalele îi mușcă mai tare pe braconieri.
