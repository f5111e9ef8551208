(define "soldier"
	{"mp/%army/%breed" {breed} {cost %price} {cp 1} {tags %army}}
)

; A squad costs what its soldiers do, less a tenth.
(define "squad"
	{"%name(%army)"
		{content "%members"}
		{cost 0} {squad_cost_factor 0.9} {round_multiple 5}
		{button "infantry"} {charge {delay 0} {interval %wait}}
		{tags %army infantry}
	}
)

(define "vehicle"
	{cost %price} {score (/ %price 20)} {cp %points}
	{button "armour"} {charge (* %points 6)}
	{tags %army armour}
	{content "* ( %crew )"}
)
