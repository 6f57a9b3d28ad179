<script>
    let name = $state('');
    let warmsUp = $state(false);
    let device = $state('');
</script>

<h1>Coffee that keeps you <word-matter inline effect="fire">awake</word-matter> all night</h1>
<label>Your name <input bind:value={name} /></label>
<label><input bind:checked={warmsUp} type="checkbox" /> Warm up</label>
<!-- It shows nothing while the name is empty. -->
<word-matter id="name" effect="thermal" in="1" intro={warmsUp} onready={(event) => (device = event.detail.device)}>
    {name}
</word-matter>
<output>{device && `Drawn on ${device}`}</output>
