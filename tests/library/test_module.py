"""The installed module, as a user meets it. It prints Josephus's place first."""

import contextlib
import io
import os
import signal
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import islice
from xml.etree import ElementTree

import countout

ENDLESS = "param n = 1; let x = 0; repeat while x < n * 10^12 { x = x + 1 }"


def survivor(n, k):
    place = 0
    for size in range(2, n + 1):
        place = (place + k) % size
    return place + 1


class Module(unittest.TestCase):
    josephus = countout.load("josephus")

    def test_rows(self):
        rows = self.josephus.show("survivor", n=range(1, 100))
        self.assertEqual(rows.columns, ("n", "survivor"))
        self.assertEqual(list(rows), [(n, survivor(n, 3)) for n in range(1, 100)])
        self.assertEqual([n for n, _ in self.josephus.show(n=range(9, 0, -4))], [9, 5, 1])
        self.assertEqual(list(self.josephus.show(n=range(0))), [])

    def test_types(self):
        self.assertEqual(self.josephus.value("order", n=7), [3, 6, 2, 7, 5, 1, 4])
        self.assertEqual(self.josephus.value("survivor", n=2**20000 + 2**19000, k=2), 2**19001 + 1)
        self.assertEqual(self.josephus.value("-n", n="10^30"), -10**30)
        self.assertEqual(countout.load("kuhn-poker").value("mean(won)"), Fraction(-1, 18))
        die = countout.compile("roll d in 1..6")
        self.assertAlmostEqual(die.value("mean(d)", precision="float"), 3.5)

    def test_tables_and_fractions(self):
        knockout = countout.load("knockout")
        odds = [[0, 0.1], [Fraction(9, 10), 0]]
        self.assertEqual(knockout.value("distribution(winner)", odds=odds),
                         [[1, Fraction(1, 10)], [2, Fraction(9, 10)]])
        runoff = countout.load("instant-runoff")
        self.assertEqual(runoff.value("ballots", ballots=[["a b", "c"], [], ["c"]]),
                         [["a b", "c"], [], ["c"]])
        die = countout.compile("roll d in 1..6")
        self.assertAlmostEqual(die.value("mean(d)", method="sample"), 3.5, delta=0.1)

    def test_text_stays_text(self):
        rule = countout.compile('param word = "a"; param names = ["b"]')
        for word in ['say "x"', "@/etc/hosts", "1 + 1", "é"]:
            self.assertEqual(rule.value("word", word=word), word)
        self.assertEqual(rule.value("names", names=["a, b", "]"]), ["a, b", "]"])
        self.assertRaises(ValueError, rule.show, names=['", "'])
        self.assertRaises(countout.SourceError, self.josephus.show, n=4.5)
        self.assertRaises(TypeError, self.josephus.show, n=4j)

    def test_rows_come_as_wanted(self):
        endless = self.josephus.show("n", n="1..", where="survivor == 1", k=2, first=10**9)
        self.assertEqual(list(islice(endless, 3)), [(1,), (2,), (4,)])
        self.assertEqual(self.josephus.value("survivor", n=41), 31)
        self.assertEqual(next(endless), (8,))

    def test_errors(self):
        with self.assertRaisesRegex(countout.SourceError, r"count evry 2\n +\^"):
            countout.compile("circle of 5\ncount evry 2")
        with self.assertRaisesRegex(countout.RunError, "n=2"):
            list(self.josephus.show("1 / (n - 2)", n=[1, 2]))
        with self.assertRaisesRegex(countout.LimitError, "timeout"):
            countout.compile(ENDLESS, timeout=0.05).value("x")
        with self.assertRaisesRegex(countout.LimitError, "max_memory"):
            self.josephus.using(max_memory="30M").value("order", n=10**8)
        with self.assertRaisesRegex(countout.SourceError, "timeout"):
            self.josephus.using(timeot=1)
        self.assertRaises(countout.NoAnswer, self.josephus.value, n=[1, 2])

    def test_ctrl_c(self):
        rule = countout.compile(ENDLESS, timeout=60)
        for work in (lambda: rule.value("x"), lambda: rule.run("run", "x")):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, work)
            self.assertEqual(rule.value("x", n=0), 0)

    def test_threads(self):
        rules = [self.josephus, countout.compile("param n = 1; circle of n; count every 3")]
        with ThreadPoolExecutor(2) as pool:
            answers = pool.map(lambda n: rules[n % 2].value("survivor", n=n), range(1, 400))
        self.assertEqual(list(answers), [survivor(n, 3) for n in range(1, 400)])

    def test_verbs(self):
        self.assertTrue(ElementTree.fromstring(self.josephus.draw(n=9)._repr_svg_()).tag
                        .endswith("svg"))
        self.assertIn("2*(n - 2^j) + 1", self.josephus.run("guess", k=2))
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            countout.compile('let x = 1; print "hello"').value("x")
        self.assertEqual(printed.getvalue(), "hello\n")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print(countout.load("josephus").value("survivor", n=41, k=3))
    result = unittest.main(exit=False).result
    bad = len(result.failures) + len(result.errors)
    print(f"{result.testsRun - bad} passed, {bad} failed")
