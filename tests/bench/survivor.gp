\\ The survivor for k = 3, by the iteration in Concrete Mathematics, section 3.3.
n = 10^eval(getenv("EXPONENT"));
d = 1;
while (d <= 2 * n, d = (3 * d + 1) \ 2);
print(3 * n + 1 - d);
quit
