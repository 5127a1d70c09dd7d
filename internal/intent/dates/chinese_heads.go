package dates

import "strings"

// chineseHeads start an expression.
var chineseHeads = []rule{
	on(`今[天日晚早]|今儿个?`, daysAway(0)),
	on(`明[天日晚早]|明儿个?`, daysAway(1)),
	on(`昨[天日晚]|昨儿个?`, daysAway(-1)),
	on(`(大*)前天`, func(p parts) reading { return daysAway(-2 - strings.Count(p.g[1], "大"))(p) }),
	on(`(大*)后[天日]`, func(p parts) reading { return daysAway(2 + strings.Count(p.g[1], "大"))(p) }).unless(`志`),
	on(`([上下])一?个工作日`, func(p parts) reading { return day(addWorkdays(p.today, zhOffset(p.g[1]))) }),

	on(zhWeek+zhWeekday, func(p parts) reading { return p.weekdayNamed(zhWeekdayNumber(p.g[1])) }),
	on(zhWhich+zhWeek+`([二三四五六日天1-7])`, func(p parts) reading {
		return inWeek(p.today, zhOffset(p.g[1]), zhWeekdayNumber(p.g[2]))
	}).unless(`个`),
	// The 一 may start 一共, 一直 or 一定.
	on(zhWhich+zhWeek+`一`, func(p parts) reading { return inWeek(p.today, zhOffset(p.g[1]), 1) }).
		unless(`个|些|共(?:[^享同]|$)|直(?:[^接播]|$)|定[要能得会完]`),
	on(zhWhich+zhWeek, zhShifted(week)).unless(zhNotWeek),
	on(`周末`, func(p parts) reading { return p.weekendNamed() }),
	on(zhWhich+zhWeek+`?周末|`+zhWhich+`星期末`, func(p parts) reading { return weekend(p.today, zhOffset(p.g[1]+p.g[2])) }),

	on(zhWhich+`月份?`, zhShifted(month)),
	on(zhNumber+` ?月份?`, func(p parts) reading { return p.monthNamed(Number(p.g[1])) }),
	on(`元月`, func(p parts) reading { return p.monthNamed(1) }),
	on(zhNumber+` ?月份? ?`+zhNumber+`(?: ?[号日])?`, func(p parts) reading {
		return p.monthDay(Number(p.g[1]), Number(p.g[2]))
	}).unless(`[个共]`),
	on(zhNumber+` ?[号日]`, func(p parts) reading { return p.dayOfMonth(Number(p.g[1])) }).
		unless(`[机楼门馆厅位店仓桌志]|线(?:[^上下]|$)|会议室|服务器|节点`),
	on(`月[底末]`, closing(month)).unless(zhNotEnd),

	on(zhWhich+`季度`, zhShifted(quarter)),
	on(`第?([一二三四1-4])季度`, func(p parts) reading { return p.quarterNamed(Number(p.g[1])) }),
	on(`季度?[底末]`, closing(quarter)),
	on(`([上下])半年`, func(p parts) reading {
		half := func(year int) reading { return monthsFrom(aQuarter, year, 4+3*zhOffset(p.g[1]), 6) }
		return p.yearly(half)
	}),
	on(`(大前|前|去|今|本|明|后|大后)年`, func(p parts) reading { return year(p.today, zhYears[p.g[1]]) }),
	on(`([1-9]\d{3}|[一二][零〇一二三四五六七八九]{3}) ?年`, func(p parts) reading { return wholeYear(Number(p.g[1])) }),
	on(`([2-9]\d)年`, func(p parts) reading { return withYear(p.right, wholeYear(2000+atoi(p.g[1]))) }).thenJust(aDay | aMonth | aQuarter),
	on(`年[底末]`, closing(year)).unless(zhNotEnd),

	on(`元旦节?`, holiday(1, 1)),
	on(`情人节`, holiday(2, 14)),
	on(`(?:三八)?妇女节`, holiday(3, 8)),
	on(`愚人节`, holiday(4, 1)),
	on(`(?:五一)?劳动节|五一节?`, holiday(5, 1)).unless(`[起定直些下个共]`),
	on(`(?:六一)?儿童节`, holiday(6, 1)),
	on(`教师节`, holiday(9, 10)),
	on(`国庆节?`, holiday(10, 1)),
	on(`平安夜`, holiday(12, 24)),
	on(`圣诞节?`, holiday(12, 25)),
	on(`感恩节`, thanksgiving),

	on(zhNumber+` ?`+zhUnit, func(p parts) reading { return length(Number(p.g[1]), false, zhUnitOf(p.g[2])) }).unless(zhNotWeek + `|级`),
	on(zhNumber+`(?:个半(月|`+zhWeek+`)|(天|周|年)半)`, func(p parts) reading {
		return length(Number(p.g[1]), true, zhUnitOf(p.g[2]+p.g[3]))
	}),
	on(`半个?(月|年)`, func(p parts) reading { return length(0, true, zhUnitOf(p.g[1])) }).unless(`报|度`),
	on(zhNumber+` ?日[之以]?([后内])`, func(p parts) reading {
		// 三日后 is in three days, but 15日后 may be after the 15th.
		if p.g[2] == "后" && atoi(p.g[1]) != 0 {
			return vague
		}
		return counted(length(Number(p.g[1]), false, unitDay), p.today, 1)
	}).unless(zhNotSide),
	on(`最?近的?|过去的?`, func(p parts) reading { return p.stretch(p.right, -1) }).thenJust(lengths),
	on(`(?:未来|接下来|今后)的?`, func(p parts) reading { return p.stretch(p.right, 1) }).thenJust(lengths),
	on(`(?:最?近|过去)`+zhNumber+`日`, func(p parts) reading { return p.stretch(length(Number(p.g[1]), false, unitDay), -1) }),
	on(`这两天|今明两天`, func(p parts) reading { return p.theseDays(2, p.direction()) }),
	on(`这几天`, func(p parts) reading { return p.theseDays(3, p.direction()) }),

	on(zhSeveral+` ?`+zhUnit+`|\d{1,2}[-.]\d{1,2} ?`+zhUnit+`|`+zhPlain+`[到至]`+zhPlain+zhUnit+`|`+zhPlain+`(?:个多(?:月|`+zhWeek+`)|[多来]天)`, isRough).
		unless(`[一二三四五六日天]`),
	on(zhDigit+`百零?`+zhPlain+`?`+zhUnit, isRough),
	on(zhSeveral+` ?[号日]|明后两?天|今明天|过[两几]天|过些天|(?:这|最近|过去|未来|接下来)几天`, isVague).unless(`志`),
	on(`(?:月|年|季度)[初中]|月?[上中下]旬|[上下]半个?月`, isVague).unless(zhNotStart),
	// How long a holiday lasts is decided anew each year.
	on(`(?:元旦节?|国庆节?|五一|劳动节|十一)(?:假期|长假|期间)|(?:元旦节?|国庆节?|五一|劳动节|节|年|假期|长假)[之以]?后|节前|年前`, isVague).unless(zhNotSide),
	on(`圣诞节?[之以]?后`, isVague).unless(`的?第?` + zhPlain),
	on(`(?:春节|过年|除夕|(?:元宵|清明|端午|中秋|七夕|重阳)节?)(?:假期|期间)?(?:[之以]?后)?|大年`+zhLunar+`|年初`+zhDigit+`|`+
		`[农阴旧]历(?:新年|年底)?|(?:[农阴旧]历的?(?:\d{4}年)?闰?(?:`+zhPlain+`|[正冬腊])|[正腊])月`+zhLunar+`?|`+zhPlain+`月初[一二三四五六七八九十]`, isVague),
	on(`大约在?`, isVague).then(dated | lengths),
}
