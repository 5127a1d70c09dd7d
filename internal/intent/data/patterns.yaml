# Phrases, as sequences of the parts in words.yaml. Fillers are gone by now.
#   a|b    either part         a?   optional       a*  any number
#   ~3     up to 3 other words ~3!a|b  none of them an a or a b
#   ^  $   the clause's start and end
# The lexer adds: word (unknown), item, person, role, named_project, date, url,
# quoted, ordinal, number, colon.
patterns:
  # Tried in this order; a word serves one cue only.
  no_cue:
    - per ~2 advice
    - ordinal|that de? advice
    - you|past recommend|advice de
    - recommend|advice de ordinal|that
    - neg ~1 recite ~2
    - muse is did|todo|doing|blocked|done
    - neg for|to_me|give|create? det? advice
    - advice waive|needless|neg $
    - neg to_me word advice
  lift:
    - lift
    - delete|cancel ~3 limit_word
    - limit_word ~1 delete|cancel
    - neg again only ~2 advice
    - neg only ~2 advice le
    - you? can make? draft le
    - draft is? yes again
    - you can ~2!draft again $
    - only advice cancel $
  no_review:
    - needless again? first_see look*
    - needless again? to_me|for me? look
    - needless me? again? vet
    - me needless look it|that? next? $
    - neg again first_see look*
    - draft me? not|needless look le $
    - me not look le $
    - go draft le $
  forbid_draft:
    - neg|not ~4!run|direct|create_alone|delete|set|only|confirm|ask|le draft make?
    - neg create det? draft
    - draft de? neg|not make? $
    - draft waive
    - draft de? neg|not ~3!run|direct|go|confirm|ask|set|delete|create_alone|word $
  forbid_execute:
    - neg|not ~2!le|confirm|ask|look|approve direct|go ~1
    - neg ~2!le|confirm|ask run run? set|create_alone|delete?
    - not run
    - neg set $
    - run neg|waive $
    - first_see look*
    - want ~1 confirm before? again
  go_ahead:
    - go
    - needless ~3!direct confirm|ask|approve ~1!task|item|create|set|delete
    - needless for|let me look
    - needless review want? $
    - neg again? ask me?
    - neg again|let|for|and me? confirm
    - confirm ~2!task|item|neg|not spared|needless $
    - needless me look
    - ^ direct set|send le? suffice? $
    - ^ you direct set|send suffice $
    - neg ~3!direct click ~1!task|item
    - neg confirm le
  advice_only:
    - talk_only
    - only ~5!draft advice
    - advice ~1 suffice
    - only ~2!draft ask|hear
  want_draft:
    - draft
  musing:
    - muse
    - de? advice
    - or ~6 yes $
    - if
    - can create|connect|attach|set det? question

  assignee:
    - set? assignee_field set? is|colon? give|for? to? person|me do?
    - set? give? give|for|let to? person|me do?
    - set to? person|me do?
    - person|me want? do
    - person to|is assignee_field
    - ^ give? to_me do? $
    - give|set to_me
    - assignee_field ~2!question|de|and|neg|not person|me
    - set at person $
    - give_short person|me $
    - set|give|attach|to mine $
  unknown_assignee:
    - set? assignee_field set? is|colon? to? word
    - give to? word $
  due:
    - set? due_field set|postpone|advance? is|colon? to|by|at? at? date before? deliver?
    - postpone|advance back? due_field? to|by? date before?
    - set back? to|by? date before? due_field|deliver?
    - want? deliver? by date before? deliver?
    - at? date before? want? due_field|deliver
    - at? date before
    - due_field ~2!question|is date before?
  unreadable_due:
    - set? due_field set|is|colon|to|by word|number
    - ^ due_field word|number
    - word before deliver
  place:
    - at|to|for|turn_into? that? named_project project? de? inside?
    - at|to|for? that project inside?
  priority:
    - set? priority_field set? is|colon? to? p0|p1|p2|p3
    - set? to? det? p0|p1|p2|p3 priority_field
    - set to? det? p0|p1|p2|p3
    - urgent
    - priority_field ~3!question|de|and p0|p1|p2|p3
    - delete to p0|p1|p2|p3
    - turn_into p0|p1|p2|p3
  status:
    - set? status_field set? is|colon? back? to? todo|doing|blocked|done
    - set det? back? to? todo|doing|blocked|done status_field?
    - status_field ~2!question|de|and|is|neg|not todo|doing|blocked|done $
    - turn_into todo|doing|blocked|done $
  # A value beside an item is a change, whatever the verb: "kick T-3 to Friday".
  new_priority:
    - to|is|set? p0|p1|p2|p3 $
  new_due:
    - word to date before? $
    - ^ to date before? $
  new_assignee:
    - to person $
    - person work $
    - ^ count_as person de? $
  extension:
    - for|give date $
  clear:
    - clear due_field|assignee_field|priority_field|note_field
    - due_field|assignee_field|priority_field|note_field clear

  # A whole message that asks to stop what is running.
  stop:
    - ^ can? halt halt* it|that? inquiry? $
    - ^ halt? neg|not|cancel again|proceed? it|that? inquiry $
    - ^ ba? that? inquiry halt|cancel $

  # In a whole message: the draft is left out in order to go ahead.
  skips_draft:
    - needless ~1 draft ~1 only create_alone|close|delete
  what_else:
    - ^ have question ma? $
    - ^ have not $

  # Words that are someone else's.
  reported:
    - hear person|third|role say?
    - ^ person colon
    - hearsay
    - person|third|role ~2!and|for|let|give say
    - ^ person let person|third|me|we

  # The word "draft" asks for one only in these.
  plain_draft:
    - make|create|look|for|to_me|only|want|let|turn_into|to|polite|first_see ~3 draft
    - draft ~2 suffice|look|to_me|only|first_see|next|vet|it
    - ^ draft det? $
    - draft ~2 make
  # Before a write's verb: it is meant for someone else, or for another time.
  anothers_will:
    - person|third ~1!let|for|and|me|we want|will
    - person|third ~2 is to
    - me want date

  # Role messages, tried in this order.
  confirmation_result:
    - role|requirement ~1 confirm le? pass|done
    - role ~1 sign_off le|did|pass
    - confirm pass
  review_feedback:
    - review ~1 fail
    - fail ~1 review
    - not pass review
    - send_back
    - send ~1 back
    - create|send|attach|give det? review_note
    - review_note give|send
    - ^ review_note colon
  review_result:
    - review le? direct? is|count_as? pass
    - pass|approve le? review
    - ^ approve item
    - review done|le|afterwards le? pass
    - ^ item approve $
    - review ~1 colon pass
    - review ~1 to pass
  review_request:
    - send_review
    - send ~4 review
    - for|let|give|polite role|person ~1 review
    - ^ polite|want? review item|it
    - item|it want|can review $
    - for|let|give|send|polite to? role ~1 look
    - let|polite person vet
    - let|polite word|third review $
    - can third review
    - request review
    - polite review look $
    - let reviewed
  confirmation_request:
    - let|for|give|send|polite to? role|requirement ~2 confirm|sign_off
    - let|for|polite person ~1 confirm
    - confirm ~2 meets
    - want role to? confirm|sign_off
    - let|for|polite role ~1 look whether
  info_response:
    - supplied
    - info ~1 did|supply le?
    - did ~1 info
    - reply ~5 supply info
  info_request:
    - polite|let|want ~2 supply
    - lack ~1 info
    - info lack
  # A completion_notice, an escalation, an info_response and an info_request too, tried last.
  relayed_news:
    - and|for|let|at role|person|we notify $
    - notify role|person|we $
  relayed_trouble:
    - at|and|let|to role ~2 raise_with
    - raise_with to|for role
  relayed_answer:
    - reply role
  relayed_question:
    - ask role
    - and|let|at role ask|hear
    - and|let|at role want
  escalation:
    - escalate
    - role ~1 intervene
    - impasse
  completion_notice:
    - wrap_up
    - notify role|person|we ~3 done
    - done le? notify
    - and|for|let|at role|person notify ~4 done
    - done le? and|for|let|at role|person notify
  self_message:
    - self_note
  collaboration_request:
    - role|person ~2 together
    - together ~2 role|person
    - polite|want together
    - item together
    - want|let role polite $
    - bring_in role
  handoff:
    - handover
    - give ~2!person to? role
    - give ~1 off
    - give_short role $
