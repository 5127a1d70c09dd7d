# Phrases, as sequences of the parts in words.yaml. The declarations in
# internal/action use the same notation.
#   a|b    either part            a?  optional        a*  any number      a!b  an a that is no b
#   'word' that very word         &a  must be there, and is left for another rule to read
#   !a     the next word is no a  ...  free text      ^ $  the clause's start and end
#   ~3     up to 3 other words, which stay unread     ~3!a|b  none of them an a or a b
# A phrase passes over glue such as 的, 一下 and "the", and over words already read.
# The lexer adds the parts in token.go, such as word (unknown), item, person and date.

# How far to go
no_cue:
  - "&status_field '对不对'"
  - have det new? advice !ma|question
  - examine ~6 &why
  - "&why ~2 examine"
  - neg create|chatter|create_weak!draft? advice
  - neg elsewhere!remind|nudge say|look?
  - neg remind|nudge $
  - elsewhere neg say|look?
  - per ~2 advice
  - ordinal|candidate|that de advice
  - you|past recommend|advice de
  - recommend|advice de &ordinal|candidate|that
  - neg ~1 recite progress*
  - advice waive|needless|neg $
  - only 'consider'|'考虑'
  - muse &did|todo|doing|blocked|done
  - "&project examine"
lift:
  - lift
  - delete|cancel|resume ~3 limit_word
  - limit_word ~1 delete|cancel|resume
  - neg again only ~2 advice
  - neg only ~2 advice le
  - can make? draft le
  - draft is? yes again
  - you can ~2!draft again $
  - only advice cancel $
no_review:
  - draft? me '不看' le? $
  - needless ask ~1 advice
  - needless look draft
  - needless ask me? review|vet|confirm|approve
  - draft me? not|needless look le? $
  - me not look le? $
  - neg let|ask me? click|confirm click|confirm*
  - needless first_see look*
  - needless let|make? look|vet le? $
  - me needless look it|that? next? $
  - neg again first_see look*
  - go draft le $
forbid_draft:
  - draft ~1 neg !set|create|delete|run|direct|send|close|connect|give|confirm|ask|look|again
  - neg|not make|create|create_weak|turn_into|draft* draft make?
  - neg ~4!recite|neg|run|direct|create_alone|delete|set|only|confirm|ask|le|but draft make?
  - not ~2!run|direct|create_alone|delete|set|only|confirm|ask|le|word draft make?
  - draft ~1 neg|not make|create? $
  - draft ~1 waive|spared
  - draft neg|not ~3!run|direct|go|confirm|ask|set|delete|create_alone|word $
  - "'hold'|'keep' draft"
  - anything neg make!create_alone $
  - neg make!create_alone anything $
forbid_execute:
  - want ask|let? me? approve|sign_off sequel? run?
  - let me review|vet|look draft
  - let me review|vet
  - neg set|run|create anything
  - anything neg set|run|create
  - want 'ok'? ~1 me yes|approve|sign_off
  - neg|not ~2!le|confirm|ask|look|approve direct|go set|create|delete|run|send|close|do?
  - neg ~2!le|confirm|ask|item run run? set|create_alone|delete?
  - not run
  - run neg|waive $
  - first_see look*
  - want ~1 confirm before? again
  - want|let &me sign_off|approve|confirm
  - want let? me ask|vet
go_ahead:
  - me? not make|ask? confirm le? $
  - not ask confirm
  - neg make|send? confirm draft?
  - needless waiting ~1 yes|confirm|notify|click|reply
  - needless review|send_review|vet $
  - only create_alone|close|delete|run|'do' &it $
  - go
  - needless ~3!direct|word|item|create|set|delete confirm|ask|approve|sign_off
  - needless review want? $
  - neg ask me?
  - neg let|and|'等'? confirm
  - confirm ~1!task|item|neg|not spared|needless $
  - neg ~2!direct|word click
advice_only:
  - talk_only
  - only ~5!draft advice
  - advice ~1 suffice
  - only ~2!draft ask|hear
  - want hear ~2 advice
want_draft:
  - make|create|look|for|to_me|only|want|let|turn_into|to|polite|first_see|per ~3 draft
  - draft ~2 suffice|look|to_me|only|first_see|next|vet|it|make|confirm
  - ^ draft
musing:
  - "'好' ma? or ~8 '好'"
  - wh '好' $
  - "&set|give|delete|postpone|close|create|connect ~4 tag_question"
  - "&set|give|delete|postpone|close|create ~3 how_is $"
  - what_about &create|set|delete|give|connect|postpone|close|word
  - yes or ~8 yes
  - you 'say'|'说' &muse
  - muse
  - advice
  - or ~6 yes $
  - can create|connect|attach|set &question

# A write's own clause
past:
  - is_not ba ~4 le
  - set|create|delete|close|connect|send|give ever
  - ^ &me ~1!want|do ba ~5!direct|want le $
  - "'被' ~2 delete|set|close"
  - thanks for
reported:
  - person|third|role ~2!and|for|let|give say
  - hear person|third|role
  - ^ person colon
  - ^ person let person|third|me|we
  - person|third ~1!let|for|and|me|we want|will
  - me want date
refusal:
  - "&task|requirement|source ~1 neg le? $"
  - not &set|create|delete|close|connect|send|give|postpone le? $
  - neg ~1!word &set|create|create_weak|delete|close|connect|send|give|postpone le? $
introduces_speech:
  - "&person|third|role|word ~4!only|you|me &say colon? $"
  - hearsay|frame colon? $
  - ^ hearsay
  - ^ &person colon
asks_if_done:
  - have connect|create ~2 ma|not
  - is_not ba ~4 le
  - le|ever ma|not $
  - past ~6 le ma|question_mark|'吧'
  - whether ~4 le|ever|past|did
echo:
  - set|create|create_weak|send|make|run|do|attach|turn_into|connect|delete|close|give|escalate|handover it? task|requirement|source? le? $
pronoun:
  - that task|bug|requirement|source|delete|set|give|close|postpone|send_review
  - it
  - ba that $
those:
  - these
  - ^ all !task|requirement|de
changes:
  - "&set|send_back &todo|doing|blocked|done|p0|p1|p2|p3"
place:
  - set|put|turn_into named_project project? inside? !de|project
  - named_project project? inside?
  - project named_project
  - "that project !and"

# Remarks beside a write
conditional:
  - sequel particle? !say|set|contain $
  - ^ waiting|condition !me
  - if
  - condition|waiting ~8 again
  - but ~3 waiting|condition
no_longer_needed:
  - ^ did? '不需要'|'用不上'|'用不着'|'没必要'|no_longer do|make|want? le? $
  - ^ needless|not|neg again? do|make le $
holds_back:
  - again look particle? $
  - deferral|withdrawal|retract|talk_only
  - provisional ~1 neg
  - neg ~6!elsewhere provisional
  - neg provisional
  - neg make|run|create|send|set|delete|connect|close|do it? $
  - waive!unhurried $
  - ^ neg $
  - if|condition|waiting ~3 me|you|person|third
  - ^ 'only␣if'|'provided'|'前提'|'前提是'|'条件是'
forbids:
  - ^ &item? neg !le
  - you|but ~1 neg
requests:
  - ^ &moreover ~6 set|delete|give|postpone
  - polite ~4 word
  - ^ ba|then ~4 word|delete|set|give|close|send
  - ^ &then &word
  - ^ &then ~2 det &task|requirement|bug
  - ba ~5 set|delete|give|close|send|postpone
  - item ~3 set|delete|give|postpone|send !le|ever
  - due_field|assignee_field|priority_field ~2 set|postpone
# A clause that only tells of something has one of these.
tells:
  - narrative
  - le|ever|past|did|because|therefore|say|hearsay|not|is_not|will|suspend
  - me|we|third|person|role|him|it|item|date|that|mine|nobody
  - is|have|want|can|inside|at|to|for|de|particle|filler|colon|degree|chatter
  - done|doing|blocked|overdue|failure|slow|lack|elsewhere|joking

# Questions
asks:
  - ^ item assignee_field|due_field|priority_field|status_field|note_field|description_field|evidence_field|detail|progress !neg|not|unchanged $
  - chain
  - question|why|how|search|keyword|question_mark|sort|grouped|tally
  - look !le|ever|beyond
  - listing $
asking:
  - together &look|listing
  - "&besides '别人'|'其他人'"
  - "to_me &sort"
  - ^ me past|date create|create_weak le &question
  - look|notify|send to_me|'me'
  - notify me
  - me haste|unable|dunno|'curious'|'好奇'|'记不清'|'不记得'
  - me|polite? confirm det &item|person|whether|named_project
  - ^ confirm &item|person|whether
  - you chatter? say
  - only '报'
  - polite description_field
  - me want confirm
  - to_me say|chatter
  - chatter|create_weak to_me
  - remind me &question
  - to_me look|hear|create|create_weak|make
  - me want|ask|look|say|only|can|hear|'忘了'|'forget'
  - for|polite me
  - let me look|'know'
  - create_weak|create|make det|listing listing|'表'?
  - "'列'|'捞'|'拉'|'找'|'发' '出来'? look? $"
  - "'到目前为止'|'到现在为止'|'截至目前'|'so␣far'"
only_asking:
  - "&'问'|'问下'|'问一下'|'问问'|'好奇'|'了解'|'知道'|'asking'|'ask'|'只读'|'read-only'|only_asks"
unlisted:
  - "&de &neg|not &look $"
lists:
  - ^ task|bug|requirement not !le
  - have ~2 de ma
  - among
  - whether have|chatter
  - "'有没有'|'有无'|'是否有'"
  - which|tally|listing
  - de task|requirement|bug have question
  - have not? ~3 de task|bug
searches:
  - title_field|note_field inside? contain|have
filters_by_item:
  - "except item"
  - "item besides"
  - "item ~4 task|bug"
  - "'包含哪些'"
  - including|subtask|split|blocks|'被'|under|depend|waiting|related|search|contain|keyword
  - title_field|note_field inside? have
  - which
needs:
  - "&item depend|waiting"
  - "&item '被' ~2 blocked|blocks"
  - prerequisite
about_an_item:
  - who do $
  - ^ assignee_field|due_field|priority_field|note_field question $
  - ^ when ~1 due_field|deliver $
all_items:
  - all!even ~2 task|requirement|bug
  - task all!even
signals:
  - recent|new|newest|date ~3 alert|signal
  - alert !source
  - "&source|item ~2 recent ~2 question"
team:
  - question ~2 &role_word
  - "&role_word ~2 question"
  - mine &role_word
  - "&person ~2 &role|role_word"
  - "&role listing"
  - "&role ~3 which"
  - which ~2 &role
  - ^ &role $
  - "&role assignee_field"
  - "&role is? question chatter? $"
  - team
  - who ~3 &role|review|sign_off
  - "&role|review ~3 who"
  - look &role $
projects:
  - which|wh|tally project
  - mine project
  - look all? project $
  - project listing
judgement:
  - question ~2 '好'|best $
  - who provisional $
  - which|wh|who ~3 best
  - capacity|risk
  - question ~3!not|p0|p1|p2|p3|priority_field|date|sprint next !p0|p1|p2|p3|date|sprint|de
  - next ~2!p0|p1|p2|p3|item|due_field|sprint|of_priority wh|how
  - how ~3!progress|item|le|question do|set|create|'推进'|'解决'|'提高'|'降'|'加快'
narrows:
  - ^ only
  - todo|doing|blocked|done|p0|p1|p2|p3|person|word|role|date de $
  - except|besides|among
  - de neg|not
  - bug|label neg $
follows_on:
  - ^ &'那'|'and'|'那么'|what_about|'换成'
  - ^ &only
  - "&'呢' $"
elliptical:
  - "^ &have &tally"
  - ^ ~3!question &de
  - ^ &except|sort|per
  - ^ &which_one

# Whole messages
stop:
  - halt halt* it|that? inquiry?
  - halt? neg|not|cancel again|proceed? it|that? inquiry
  - inquiry halt|cancel
more:
  - more more|not|several|question|recommend|advice|look|create|say|number|ma*
  - recommend|advice|look|create|say|have* more not|several|question|recommend|advice|number|ma*
  - again recommend|advice|look|create|say|create_weak* several|number
  - have question ma?
  - have not
calls_off:
  - retract? neg|not create|create_weak|delete|set|send|connect|run|confirm|give|close|postpone it?
disowns:
  - "&deny|misread|withdrawal|talk_only|skip_it"
  - ^ &neg &me|only
drops_step:
  - "&item neg run|set le? $"
  - delete|cancel|neg|skip_it|clear step|ordinal
  - step|ordinal delete|cancel|neg|skip_it|clear do?
  - provisional? neg|not do|run step
  - "'leave' step 'out'"
spares:
  - "&item &item* besides|unchanged le? $"
  - "&item &item* provisional? neg|not|needless run|set|'管'|'算' le? $"
  - provisional? neg|not|needless run|set|'管'|'算'|'touch' &item &item* $
  - except!delete &item &item* besides? $
  - "'leave' &item &item* 'out'|'alone'"
drops_item:
  - "'去掉'|'拿掉'|'移除'|'剔除'|'remove'|'drop'|'skip'|neg &item &item* $"
  - "&item &item* '去掉'|'拿掉'|'移除'|'剔除'|neg|needless le? $"
keeps_step:
  - "confirm run? &step $"
  - "only want|do|run|confirm? &step|ordinal"
names_it:
  - ^ title_field? named|is|colon colon?
  - ^ title_field colon
scope:
  - "&from ~2 &since"
  - "&scope"
  - "&neg &again"
  - "&date|group !de"
strange_project:
  - at|for word project inside?
part_of_item:
  - item ~2 de word
describes:
  - de ma? $
  - task|requirement|bug
given_tasks:
  - ^ &give|'提到' &person|me &de &task|bug $
  - ^ &'tasks'|'bugs' &'assigned' &person|me $
indefinite:
  - that &even
  - det task|bug|requirement|source
forbids_making:
  - neg make|create|create_weak
wonders:
  - "&yes &or"
  - "&ma &question_mark"
no_order:
  - "&able"
  - ^ &me|we ~1 &direct|go
  - "&want ~9 &de $"
  - "&we &can"
including_done:
  - including ~1 done|close and? cancelled?
second_verb:
  - set|create|send|attach|turn_into|do|delete|escalate!run le? $
  - delete|close then &delete|close
asks_the_bot:
  - "&polite &review &item ~2 &de &word"
  - "&polite &review ~3 &word &item"
  - "&item ~2 &de &word ~1 &polite &review"
only_when:
  - "&only ~3 &word|yes|pass|sign_off &thereupon"
  - "&word|pass|yes|done &le &thereupon|again !suffice"
lacking:
  - "&not ~2 &de $"
not_them:
  - neg|not give|for? person $
no_lift:
  - neg lift
with_details:
  - and it? assignee_field|due_field|priority_field|status_field|title_field|type_field and? assignee_field|due_field|priority_field|status_field|type_field?

# Questions with a topic of their own
my_reviews:
  - want|waiting|let me review|approve|sign_off|confirm|'批'
  - waiting|open mine review|approve
  - mine send_review|open? review|approve $
  - review|approve waiting me
  - me want review|approve
in_review:
  - "&which|wh|look|tally|listing ~3 waiting review"
  - waiting review ~2 &which|wh|tally|listing
  - "'待审核'|'待评审'|'待审'|'审核中'|'在审'|'在审核'|'评审中'|'in␣review'|'under␣review'|'awaiting␣review'"
reminders:
  - "'reminders'"
  - "&mine|which|wh|look|tally|listing ~2!person|remind|time '提醒' !me|person|briefly|word"
  - "&me set|create|create_weak|'设'|'定'? le|ever? ~1 &which|wh '提醒' $"
  - "'提醒' &listing|which"
stand_up:
  - stand_up 'report'|'summary'|'汇报'|'报告'?
weekly:
  - for third ~1 weekly
  - weekly
  - "and? '上周'|'上个星期' &than ~1 progress"
burn_down:
  - burn_down
  - "&milestone|sprint ~1!task|bug|which progress !which"
  - progress &milestone
  - how_is &milestone $
  - "&milestone how_is $"
load:
  - everyone|we ~1!who load
  - per|by 'person'|'人'|assignee_field ~1 load
  - load ~1 grouped|listing|'报表'|'报告'|'图'|'report'|'chart'
  - load per|by 'person'|assignee_field
  - ^ look? load progress? $
my_work:
  - me|mine today have? want? work!deliver|doing do?
  - today me|mine have? want? work!deliver|doing do?
  - today me '该'|'应该'|'需要'|'得' work|do
  - me today '该'|'应该'|'需要'|'得' work|do
  - me today have wh|which task|chatter want? do?
  - "'what' auxiliary|'should'|'do' me want|have? work|do today"
  - mine today task $
  - today mine task $
  - "'my␣plate' today"
impact:
  - affect !item # "what affects T-3" asks the other way
  - "&item ~6 affect"
history:
  - history
  - "doing_what"
  - "&set|postpone|updated|give|reopen ~1 times"
  - times ~3 &set|postpone|updated|give|did
  - "&who ~3!do|want|not|can|muse &set|close|give|postpone|reopen|rename|created|updated|did ~3 &de|le|ever"
  - "&'who' ~1 &did|updated|created"
  - "&item ~3 &comment"
  - "&comment ~1 &item"
  - "&item &note_field &all|which"
  - "&item ~2 &formerly !thereupon ~3 &question"
  - "&date ~1!not|task|bug|which &wh|anything &updated|'动态'|'变更' $"
of_the_item:
  - ^ &it
  - ^ &who
  - ^ &history $
  - "&times"
own_doing:
  - "&me ~1 &doing_what"
  - "&me &de"
as_file:
  - export ~6 workbook
  - turn_into|make|send|to|for|to_me|create|create_weak workbook
  - workbook $
  - ^ export
  - export send|look|to_me* $
in_time:
  - in_time
  - can|able ~1 punctual
  - "&date ~1 can|able deliver|done ma|question"
  - "&milestone ~1 can|able|will|muse ~1 deliver|done|postpone"
  - "'will'|can we ~3 punctual"
  - "&'will'|can &we &'make' &it|milestone"
  - "&'will'|can|auxiliary &we|third &'going␣to'? &'make' &it"
makes_it: # "will we make it by Friday" moves no date
  - "&'will'|'are'|'do' &we|third &'going␣to'? &'make' &it &date|before"
  - "&'will'|'are'|'do'|can &we|third &'going␣to'? &'make' &it $"
milestones:
  - "&which|wh|look|tally|listing ~1!task|bug sprint!milestone $"
  - "^ sprint!milestone ~1!task|bug &which|wh|listing|tally $"
  - "^ milestone ~1!task|bug &when ~1 $"
  - "^ &when ~1 milestone &due_field|deliver|start_field $"
  - "^ which sprint!milestone $"

# Meeting notes
into_tasks:
  - look|create|make? turn_into|split|'转' task
  - set ~3 turn_into task
  - create|make|'提取'|'extract' these|several? task $
  - set|'convert'|'弄成'|'搞成' ~3 turn_into|to? task $
  - create|make task from|for
entry_owner:
  - ^ '由'|'请'|'让'? person '负责'|'来'|'去'|'牵头'|'来负责'|'to'|'will'|'owns'|colon?
  - assignee_field colon? person $
  - "'由'|'给' person '负责'|'跟进'|'来做'? $"
  - person '负责'|'跟进'|'来做'? $
entry_day:
  - ^ due_field|by? colon? date before? deliver? $
  - ^ by? date before?
  - due_field|by colon? date before? $
  - date before deliver? $
entry_priority:
  - priority_field? colon? p0|p1|p2|p3 $
not_to_do:
  - cancelled|'暂缓'|'搁置'|'不再'|'暂不'|'先不'|'暂时不'|'砍掉'|'砍了'|'放弃'|'以后再说'
  - needless make|do le? $
  - not '考虑'
  - not '上'|'改'|'接' le $
  - decided ~3 not|neg|'against'
  - not|neg '做'|'搞'|'上线'|'推进' le? $
  - "'这期'|'本期'|'这版'|'这次'|'今年'|'这个版本' not|neg"
  - ^ not|neg|needless
  - "'will␣not'|'won''t'|'not␣doing'|'not␣going␣to'|'out␣of␣scope'|'on␣hold'|'dropped'|'shelved'|'no␣need'"
  - provisional? waive|deferral le? $
  - not|neg '做'|'搞'|'上' colon $
done_already:
  - ^ person? '已经'|'已'|'already' ~4 le|done
  - ^ person? '已完成'
  - ^ person? past done
  - ^ person? done le
no_tasks_below:
  - "past? '已完成'|'完成'|'done'|'completed'|'decisions'|'背景'|'background'|'attendees'|'参会人'|'议程'|'agenda'"
concludes:
  - ^ '结论'|'决定'|'结果'|'decision'|'conclusion'|decided
decision:
  - ^ confirm|'明确'|'一致'|'最终' not|neg
  - "we|third|'all'|'everyone' ~1 say|'觉得'|'liked'|'likes'"
  - decided|'无异议'|'没有异议'|'no␣objections'|'同意'|'维持'|'保持不变'|'不变'|'照旧'|'无需'|'不用'|'不需要'|'取消'|'已完成'|'已经'
  - not|neg do|make|create|set|connect|run|'支持'|'换'
report_heading:
  - ^ report_field|expected_field|'步骤'|'实际' colon

# Reminders
before_due:
  - due_field day_before|'当天'
  - due_field before|advance? duration
  - advance duration
  - "day_before it? due_field?"
  - duration before it? due_field
limits_time:
  - advance time|duration remind? me?
  - advance ~2 '分钟'|'小时' remind? me?
  - time|duration|'minutes'|'hour'|'hours' 'early'|'earlier'|'before'|'ahead'|'in␣advance' $
  - zone
limits_repeat:
  - until|'到'|'截止到'|'截至'|'持续到'|'through'|'till' date|time until?
  - date until
  - except|'跳过'|'skip' date|day_off and? date|day_off? besides?
  - date|day_off besides|'不用'|'不提醒'|'跳过'|needless
  - "'持续'|'连续'|'共'|'一共'|'for' duration|time"
  - "'共'|'一共'|'提醒' number times"
  - from? date since|'开始'|'起'
  - "'starting'|'from' date"
for_someone:
  - "'for' person"
unsays:
  - "&interjection|wavers|retract|'这句'|'这条' ~3 &neg"
  - "&neg ~1 &comment|remind|nudge"
held_by:
  - "&item '被' ~2 blocked|blocks"
only_then:
  - "&again|thereupon|sequel|direct ~2!depend|prerequisite &set|give|close|delete|postpone|create_alone|send|for"

# Material: a thread, a forward, a document or pasted text
summary_of:
  - summarise
  - make|'写' summarise
  - "&talk_noun|shown_noun|notes_noun '讲'|'说'|'聊'|'讨论' le? wh $"
extract_tasks:
  - "'提取'|'提炼'|'抽取'|'extract'|'pull␣out' ~4 task"
  - "'找'|'摘'|'整理' '出' ~4 task"
  - "task '提取'|'整理'|'摘' '出来'?"
tasks_in_material:
  - ^ ~6!create|task talk_noun|shown_noun|notes_noun ~3!create|task task all? turn_into|split task
not_yet:
  - ^ provisional? neg|not|needless create|make task? provisional? $
to_do_heading:
  - "'会议'|'后续'|'本周'|'下周'|'遗留'? task|next|'行动'|'安排'|'工作'|'跟进'|'action␣items'|'next␣steps'|'follow-ups' task|listing|'计划'?"
other_heading:
  - "'会议'|'下次'|'其他'|'遗留'? minutes|decided|note_field|'其他'|'其它'|'议题'|'会议'|'风险'|'问题'|'附录'|'附件'|'总结'|'讨论'|'risks'|'appendix'|'other'|'next␣meeting' task|minutes|'安排'?"
