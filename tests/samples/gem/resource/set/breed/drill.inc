(define "drill"
	{perks
		{health (* 100 %0)}
		{swimming %1}
	}
)
