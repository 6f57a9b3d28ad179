"""What `transcript` understands of each format, as people and programs really write them."""

import json

from program import ProgramTest

SRT = "1\n00:00:01,000 --> 00:00:03,000\nCafé for\nus\n\n2\n00:00:04,000 --> 00:00:05,000\n42\n"
UNDERSTOOD = [[("Café", 1, 1.889), ("for", 1.889, 2.556), ("us", 2.556, 3)], [("42", 4, 5)]]
ASS = "[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"


def dialogue(text, style="A", start="0:00:01.00", end="0:00:03.00"):
    return f"Dialogue: 0,{start},{end},{style},,0,0,0,,{text}\n"


def word(text, start, end, key="word"):
    return {key: text, "start": start, "end": end}


class Transcripts(ProgramTest):
    def read(self, content, flags=""):
        """Each cue's words. What is printed must read back as itself."""
        self.write("in.txt", content)
        printed = self.succeed(f"transcript in.txt {flags}")
        self.write("again.json", printed)
        self.assertEqual(self.succeed("transcript again.json"), printed)
        cues = json.loads(printed)["cues"]
        return [[(word["text"], word["start"], word["end"]) for word in cue["words"]] for cue in cues]

    def words(self, content):
        return ["|".join(text for text, _, _ in cue) for cue in self.read(content)]

    def refusal(self, content):
        self.write("in.txt", content)
        result = self.attempt("transcript in.txt")
        self.assertEqual((result.returncode, result.stdout), (2, b""), result.stderr)
        return result.stderr.decode()

    def test_srt_as_it_is_saved(self):
        for name, content in {
            "clean": SRT,
            "Windows": "\ufeff" + SRT.replace("\n", "\r\n"),
            "converted twice": SRT.replace("\n", "\r\r\n"),
            "old Mac": SRT.replace("\n", "\r"),
            "UTF-16": SRT.encode("utf-16"),
            "double spaced": SRT.replace("\n", "\n\n"),
            "no blank lines": SRT.replace("\n\n", "\n"),
            "no numbers": SRT[2:].replace("\n2\n", "\n"),
            "no-break spaces": SRT.replace("é f", "é\u00a0f"),
            "stops": SRT.replace(",", "."),
            "a dash for an arrow": SRT.replace("-->", "–>"),
            "spaces": SRT.replace("\n", " \n").replace(" --> ", "-->"),
            "out of order": "\n\n".join(reversed(SRT.strip().split("\n\n"))),
            "tags": SRT.replace("Café", '{\\an8}<i><font color="red">Café</font></i>'),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.read(content), UNDERSTOOD)

    def test_a_legacy_code_page_must_be_named(self):
        self.assertRegex(self.refusal(SRT.encode("cp1252")), "in.txt:3: is not UTF-8.*--encoding")
        self.assertEqual(self.read(SRT.encode("cp1252"), "--encoding windows-1252"), UNDERSTOOD)

    def test_only_a_formats_own_tags_are_markup(self):
        cue = "00:00:01.000 --> 00:00:03.000\n"
        self.assertEqual(
            self.words(cue + "<span>a</span> {name} 1<2 &amp; b\x1b[31m"), ["<span>a</span>|{name}|1<2|&amp;|b"]
        )
        webvtt = "<v Ann>R&amp;B &lt;b&gt; &#x4e2d; <ruby>字<rt>じ</rt></ruby> {\\an8} 1 <3"
        self.assertEqual(self.words("WEBVTT\n\n" + cue + webvtt), ["R&B|<b>|中|字|{\\an8}|1|<3"])

    def test_webvtt_has_notes_names_settings_and_words_times(self):
        text = "WEBVTT\n\nNOTE one\ntwo\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:03.000 align:start\n"
        self.assertEqual(self.read(text + "Go <00:02.500>now\n\nNOTE three\n"), [[("Go", 1, 2.5), ("now", 2.5, 3)]])

    def test_rolling_captions_keep_only_real_repetitions(self):
        cues = [(0, 1, " \nno<00:00.500><c> way</c>"), (1, 1.01, "no way\n "), (1.01, 2, "no way\nno way")]
        cues += [(2, 2.01, "no way\n "), (2.01, 3, "no way\nfine")]
        text = "".join(f"\n00:{start:06.3f} --> 00:{end:06.3f}\n{lines}\n" for start, end, lines in cues)
        self.assertEqual(self.words("WEBVTT\nKind: captions\n" + text), ["no|way", "no|way", "fine"])

    def test_a_line_that_is_repeated_for_each_word_is_one_cue(self):
        def cues(*lines):
            return "".join(f"00:00:0{n},000 --> 00:00:0{n + 1},000\n{line}\n\n" for n, line in enumerate(lines))

        for lines in (["<u>Go</u> now", "Go <u>now</u>"], ["[Go] now", "Go [now]"]):
            self.assertEqual(self.read(cues(*lines)), [[("Go", 0, 1), ("now", 1, 2)]])
        self.assertEqual(self.words(cues("[Music]", "[Music]", "No.", "No.")), ["[Music]", "[Music]", "No.", "No."])

    def test_lrc_repeats_shifts_and_ends_its_lines(self):
        text = "[ti:Song]\n[offset:+500]\n[00:01.50][00:05.500]La\n[00:03:50]<00:03.50>Go <00:04.00>on<00:04.75>\n[00:07.50]\n"
        self.assertEqual(self.read(text), [[("La", 1, 3)], [("Go", 3, 3.5), ("on", 3.5, 4.25)], [("La", 5, 7)]])
        [(_, _, end)], _ = self.read("[00:01.00]Before\n[01:00.00]After")
        self.assertLess(end, 6)

    def test_ass_has_syllables_rests_drawings_and_styles(self):
        sung = dialogue("{\\k20}Hel{\\kf30}lo,{\\k50} {\\k40}you{\\pos(1,2)}")
        self.assertEqual(self.read(ASS + sung + dialogue("{\\p1}m 0 0 l 9 9")), [[("Hello,", 1, 1.5), ("you", 2, 2.4)]])
        both = ASS + dialogue("One\\Ntwo") + dialogue("Un, deux", "B") + dialogue("One\\Ntwo") + "Comment: 0,x\n"
        self.assertEqual(self.words(both), ["One|two", "Un,|deux"])

    def test_the_json_of_whisper_and_its_kin(self):
        understood = [[("Pay", 1, 1.5), ("20", 1.5, 2), ("now.", 2, 3)]]
        timed = [word("Pay", 1, 1.5), word("20", 1.5, 2), word("now.", 2, 3)]
        segment = {"start": 1, "end": 3, "text": " Pay 20 now."}
        tokens = [("[_BEG_]", 1, 1), (" Pay", 1, 1.5), (" 2", 1.5, 1.7), ("0", 1.7, 2), (" now", 2, 2.9), (".", 2.9, 3)]
        offsets = [{"text": text, "offsets": {"from": 1000 * start, "to": 1000 * end}} for text, start, end in tokens]
        for name, document in {
            "Whisper": {"segments": [segment | {"words": [one | {"word": " " + one["word"]} for one in timed]}]},
            "WhisperX": {
                "segments": [segment | {"words": [timed[0], {"word": "20", "start": float("nan")}, timed[2]]}]
            },
            "its API": {"segments": [segment], "words": [*timed[:2], word("now", 2, 3)]},
            "words alone": {"words": timed},
            "whisper.cpp": {
                "transcription": [{"text": " Pay 20 now.", "offsets": {"from": 1000, "to": 3000}, "tokens": offsets}]
            },
            "Remotion": [
                {"text": text, "startMs": 1000 * start, "endMs": 1000 * end} for text, start, end in tokens[1:]
            ],
        }.items():
            with self.subTest(name):
                self.assertEqual(self.read(document), understood)

    def test_a_token_may_hold_part_of_a_character(self):
        token = b'{"text": "%s", "offsets": {"from": %d, "to": %d}}'
        tokens = b",".join(
            [token % (b"\xe4\xbd", 0, 200), token % (b"\xa0", 200, 400), token % ("好".encode(), 400, 900)]
        )
        text = b'{"transcription": [{"text": "%s", "offsets": {"from": 0, "to": 900}, "tokens": [%s]}]}'
        self.assertEqual(self.read(text % ("你好".encode(), tokens)), [[("你", 0, 0.4), ("好", 0.4, 0.9)]])
        self.assertIn("--encoding", self.refusal(text % ("é".encode("cp1252"), tokens)))

    def test_scripts_without_spaces_and_marks_that_stand_alone(self):
        for line, words in {
            "今日は良い天気です。": "今日は|良い|天気です。",
            "你好，世界": "你|好，|世|界",
            "ไปเที่ยวทะเล": "ไป|เที่ยว|ทะเล",
            "- « Quoi ? »\n- Rien ♪": "- « Quoi ? »|- Rien ♪",
        }.items():
            self.assertEqual(self.words("00:00:01,000 --> 00:00:03,000\n" + line), [words])

    def test_a_slight_overlap_is_trimmed(self):
        self.assertEqual(self.read(SRT.replace("00:00:04,000", "00:00:02,900"))[0][-1], ("us", 2.556, 2.9))

    def test_a_mistake_is_named_by_its_place(self):
        for content, words in [
            (SRT.replace("00:00:04,000", "00:00:0x,000"), 'in.txt:7: "00:00:0x,000 --> 00:00:05,000" is not a cue'),
            (SRT.replace("00:00:04,000 --> 00:00:05,000\n", ""), 'in.txt:7: "42" is not a cue'),
            (SRT.replace("00:00:05,000", "00:00:03,500"), "in.txt:7: the cue ends at 3.5 s, before it begins"),
            (SRT.replace("00:00:05,000", "25:00:00,000"), "in.txt:7: the cue ends past the limit of 24 hours"),
            ("[00:01.00]La\nLa la", 'in.txt:2: "La la" has no time'),
            (ASS + dialogue("La", start="soon"), 'in.txt:5: "soon" is not a time'),
            ({"segments": [{"words": [word("La", "x", 2)]}]}, "in.txt: segments[0].words[0].start:"),
            ({"text": "Hello"}, 'it has no "segments"'),
            ("Just some words", "it has no times"),
            *((empty, "in.txt: it is empty") for empty in ("", "WEBVTT\n", {"segments": []}, [])),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.refusal(content))
