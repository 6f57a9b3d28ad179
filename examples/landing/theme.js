// The switch between light and dark. The elements follow the page's colours by themselves.
const button = document.getElementById('theme');

function show(isDark) {
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
    button.ariaPressed = String(isDark);
}

const system = matchMedia('(prefers-color-scheme: dark)');
system.addEventListener('change', () => show(system.matches));
button.addEventListener('click', () => show(button.ariaPressed !== 'true'));
show(system.matches);
